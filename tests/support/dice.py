"""Seeded luck, or now and then a test would be dealt its own miss, or lose to a lucky computer."""

import random
from types import SimpleNamespace

_dice = random.Random()
_seed = None


def load(seed):
    """The dealt words, the first turn, the computer's luck and guests' names follow from it."""
    from accounts import guest_names
    from games.room import creation

    _dice.seed(seed)
    guest_names.random = _dice
    creation.secrets = SimpleNamespace(
        choice=_dice.choice, randbelow=_dice.randrange, randbits=_dice.getrandbits
    )


def follow(file):
    """In a server, whose test writes its seed to that file."""
    global _seed
    if file.exists() and (seed := file.read_text()) != _seed:
        load(_seed := seed)
