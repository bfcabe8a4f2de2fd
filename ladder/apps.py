from django.apps import AppConfig

from accounts import signals as accounts
from chat import signals as chat
from games import signals as games


class LadderConfig(AppConfig):
    name = "ladder"

    def ready(self) -> None:
        from ladder import exclusions, lifecycle, ratings, seeks, walk_outs

        accounts.guest_merging.connect(lifecycle.carry_over)
        accounts.access_revoked.connect(lifecycle.cancel_seek)
        accounts.summarising.connect(ratings.summarise)
        accounts.exporting.connect(lifecycle.export)
        chat.unranking.connect(exclusions.unrank)
        games.pairing.connect(exclusions.check_pair)
        games.pairing.connect(seeks.require_still_there)
        games.describing.connect(ratings.describe)
        games.describing.connect(seeks.describe)
        games.ending_together.connect(ratings.lock_ahead)
        games.game_ended.connect(ratings.rate)
        games.game_ended.connect(walk_outs.record)
        games.tidying.connect(lifecycle.delete_what_is_past_keeping)
