"""Rooms, turns and endings, and the two transports that carry them."""

import sys

from games.moved import OldModules

sys.meta_path.append(OldModules())
