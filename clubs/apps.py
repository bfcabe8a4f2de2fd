from django.apps import AppConfig

from accounts import signals as accounts
from chat import signals as chat
from games import signals as games


class ClubsConfig(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        from clubs import (
            boards,
            inbox,
            lifecycle,
            names,
            quizzes,
            reports,
            rounds,
            sockets,
            tables,
            weeks,
        )

        accounts.history_changing.connect(weeks.store_final_weeks_of)
        accounts.guest_merging.connect(lifecycle.carry_over)
        accounts.player_leaving.connect(lifecycle.leave_everything)
        accounts.access_revoked.connect(sockets.dismiss)
        accounts.export_requested.connect(lifecycle.export)
        chat.name_refused.connect(names.take_away)
        chat.words_refused.connect(reports.take_words_away)
        chat.player_suspended.connect(lifecycle.stop_playing)
        games.closing_requested.connect(quizzes.closings)
        games.game_changed.connect(rounds.on_board_changed)
        games.game_ended.connect(rounds.on_board_ended)
        games.games_deleting.connect(lifecycle.lock_groups_of)
        games.view_requested.connect(boards.describe)
        games.game_ended.connect(inbox.on_board_ended)
        games.inbox_requested.connect(inbox.list_for_inbox)
        games.view_requested.connect(tables.describe)
        games.tidy_requested.connect(lifecycle.delete_what_is_old)
