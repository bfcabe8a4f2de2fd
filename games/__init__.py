"""Rooms, turns and endings, and the two transports that carry them."""

import sys

from games.moved import OldModules, add_old_names

sys.meta_path.append(OldModules())
add_old_names(__name__)
