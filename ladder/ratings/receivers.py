from games import signals as games
from ladder.ratings import standing


def connect() -> None:
    """Connect the receivers of signals."""
    games.pairing.connect(standing.check_pair)
    games.unranking.connect(standing.unrank)
