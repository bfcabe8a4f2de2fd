"""Names for guests. They hold a space, which no username can, so neither can pose as the other."""

import random

import regex
from django.conf import settings
from django.core.exceptions import ValidationError

from accounts import lookalikes, writing

# In front of a chosen name, where a narrow screen cannot cut it off.
GUEST = "Guest"
SHORTEST, LONGEST = 2, 16
# Strangers see a guest's name, so it may hold neither a message's punctuation nor a disguise.
_PUNCTUATION = regex.compile(
    r"[^\p{L}\p{M}\p{N}\p{Cf}\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}"
    rf"\s_.\u00b7\u05f3\u0f0b\u30fb{writing.APOSTROPHES}-]"
)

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
    """What a guest who asks for this name is shown as. Raises ValidationError."""
    first, _, rest = writing.tidy(typed).partition(" ")
    own = rest if rest and writing.key_of(first) == writing.key_of(GUEST) else typed
    name = writing.read(own, LONGEST).replace("\u2019", "'")
    if len(name) < SHORTEST:
        raise ValidationError(f"Use {SHORTEST} to {LONGEST} characters.")
    if _PUNCTUATION.search(typed):
        raise ValidationError("Use letters, digits, emoji and spaces.")
    words, reserved = writing.words_of(name), settings.ACCOUNT_USERNAME_BLACKLIST
    if any(map(lookalikes.is_disguised, words)):
        raise ValidationError("Keep to one alphabet in each word.")
    if any(writing.are_alike(word, title) for word in words for title in reserved):
        raise ValidationError("That name is reserved. Choose another.")
    # Isolated once here, it is safe in every sentence that any page, alert or program makes.
    return f"{GUEST} {writing.isolated(name)}"
