"""One game in its room: reading it, changing it, ending it, and what each seat may see."""
