from django.apps import AppConfig

from accounts import signals as accounts
from chat import signals as chat
from games import signals as games


class LadderConfig(AppConfig):
    name = "ladder"

    def ready(self) -> None:
        from ladder import exclusions, lifecycle, ratings, seeks, slow_seeks, walk_outs

        accounts.guest_merging.connect(lifecycle.carry_over)
        accounts.access_revoked.connect(lifecycle.cancel_seek)
        accounts.summary_requested.connect(ratings.summarise)
        accounts.export_requested.connect(lifecycle.export)
        chat.unranked_changed.connect(exclusions.unrank)
        games.meeting_requested.connect(exclusions.check_pair)
        games.meeting_requested.connect(seeks.require_still_there)
        games.view_requested.connect(ratings.describe)
        games.view_requested.connect(seeks.describe)
        games.inbox_requested.connect(slow_seeks.list_for_inbox)
        games.games_locked.connect(ratings.lock_ahead)
        games.game_ended.connect(ratings.rate)
        games.game_ended.connect(walk_outs.record)
        games.game_ended.connect(slow_seeks.reopen_if_let_down)
        games.tidy_requested.connect(lifecycle.delete_what_is_past_keeping)
