from accounts import signals as accounts
from chat import signals as chat
from games import signals as games
from ladder.ratings import describing, ledger, records, standing


def connect() -> None:
    """A guest has no rating, so signing in has nothing to move."""
    accounts.summarising.connect(records.summarise)
    accounts.exporting.connect(records.export)
    games.game_ended.connect(ledger.rate)
    games.ending_together.connect(ledger.lock_ahead)
    games.describing.connect(describing.describe)
    games.pairing.connect(standing.check_pair)
    chat.unranking.connect(standing.unrank)
