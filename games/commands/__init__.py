"""What a player can ask a room to do, over either transport."""
