from django.apps import AppConfig
from django.contrib.admin import apps as admin

from accounts import signals as accounts
from games import signals as games


class HostingConfig(AppConfig):
    name = "hosting"

    def ready(self) -> None:
        from common import outcomes
        from hosting import lifecycle, status

        outcomes.reported.connect(status.record)
        accounts.guest_merging.connect(lifecycle.note_merge)
        accounts.player_leaving.connect(lifecycle.forget_days)
        accounts.export_requested.connect(lifecycle.export)
        games.tidy_beginning.connect(lifecycle.count_before_tidying)


class AdminConfig(admin.AdminConfig):
    default = False
    default_site = "hosting.admin_site.AdminSite"
