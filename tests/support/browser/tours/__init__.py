"""Walks through every screen. Each tour yields a name and the person who is looking at it."""

from importlib import import_module
from pkgutil import iter_modules

TOURS = [
    tour
    for module in iter_modules(__path__)
    for tour in import_module(f"{__name__}.{module.name}").TOURS
]
# The admin is only in English.
PLAYERS_TOURS = [tour for tour in TOURS if not tour.__module__.endswith(".admin")]
