from django.apps import AppConfig

from accounts import signals as accounts
from games import signals as games


class InvitationsConfig(AppConfig):
    name = "invitations"

    def ready(self) -> None:
        from invitations import lifecycle

        accounts.account_added.connect(lifecycle.admit)
        accounts.guest_merging.connect(lifecycle.carry_over)
        accounts.export_requested.connect(lifecycle.export)
        games.meeting_requested.connect(lifecycle.refuse_outsiders)
        games.tidy_requested.connect(lifecycle.delete_what_is_past_keeping)
