"""What is read from many games at once."""
