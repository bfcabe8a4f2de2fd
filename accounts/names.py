"""Names for guests. They hold a space, which no username can, so neither can pose as the other."""

import random
import re
import unicodedata

from django.conf import settings
from django.core.exceptions import ValidationError

from accounts.language import is_offensive_name

# In front of a chosen name, where a narrow screen cannot cut it off.
GUEST = "Guest"
SHORTEST, LONGEST = 2, 16
_UNSPLITTABLE = {"ß": "ss", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "\u0131": "i"}

# None has five letters, so a name is never mistaken for a guess or a secret.
_QUALITIES = """
    Amiable Artful Bold Bouncy Breezy Bright Calm Candid Cheery Chipper Clever Cosmic Cosy
    Crafty Curious Dapper Daring Dashing Deft Dreamy Earnest Fearless Festive Gallant Gentle
    Golden Hearty Honest Hopeful Jaunty Jovial Keen Kind Lively Mellow Mighty Modest Nimble
    Patient Peaceful Playful Plucky Polite Radiant Serene Silver Snappy Spry Steady Sunlit Tidy
    Valiant Velvet Wise
""".split()
_ANIMALS = """
    Alpaca Antelope Axolotl Badger Beagle Beetle Bobcat Capybara Caribou Cheetah Condor Cricket
    Dolphin Dormouse Falcon Ferret Firefly Flamingo Fox Gazelle Giraffe Hare Hedgehog Ibis
    Iguana Jaguar Kestrel Lark Leopard Lobster Lynx Magpie Manatee Marmot Meerkat Narwhal Newt
    Ocelot Octopus Osprey Owl Pangolin Panther Pelican Penguin Puffin Quokka Rabbit Salmon
    Sparrow Starling Toucan Turtle Walrus Wombat Wren
""".split()


def friendly_name() -> str:
    return f"{random.choice(_QUALITIES)} {random.choice(_ANIMALS)}"


def chosen_name(typed: str) -> str:
    """The name of a guest who asks to be called this. Raises ValidationError."""
    visible = "".join(c for c in typed[:200] if unicodedata.category(c) != "Cf")
    words = unicodedata.normalize("NFKC", visible).replace("\u2019", "'").split()
    if len(words) > 1 and words[0].casefold() == GUEST.casefold():
        del words[0]
    name = " ".join(words)
    if not SHORTEST <= len(name) <= LONGEST:
        raise ValidationError(f"Use {SHORTEST} to {LONGEST} characters.")
    # The screening knows only this alphabet.
    plain = without_accents(name)
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9 _.'-]*", plain):
        raise ValidationError("Use the letters A to Z, with or without accents, digits and spaces.")
    parts = re.split("[ _.'-]+", plain)
    is_reserved = not set(settings.ACCOUNT_USERNAME_BLACKLIST).isdisjoint(map(str.lower, parts))
    if is_reserved or is_offensive_name("_".join(parts)):
        raise ValidationError("Choose a different name.")
    return f"{GUEST} {name}"


def without_accents(text: str) -> str:
    return "".join(_UNSPLITTABLE.get(c.lower()) or unicodedata.normalize("NFD", c)[0] for c in text)
