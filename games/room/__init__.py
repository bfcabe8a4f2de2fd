"""One game in its room: reading it, changing it, ending it, and what each seat may see."""

from games.moved import add_old_names

add_old_names(__name__)
