"""What a player can ask a room to do, over either transport."""

from games.moved import add_old_names

add_old_names(__name__)
