"""Names for guests. They hold a space, which no username can, so nobody can pose as one."""

import random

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
