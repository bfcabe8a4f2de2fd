from allauth import app_settings as allauth_settings
from django.apps import AppConfig
from django.contrib.admin import apps as admin

from accounts import signals as accounts
from games import signals as games

# Flat pages need contrib.sites. If allauth saw it, its first migration would gain a parent and a
# table that no released database has, and `migrate` would refuse to upgrade one.
allauth_settings.SITES_ENABLED = False


class HostingConfig(AppConfig):
    name = "hosting"

    def ready(self) -> None:
        from django.db.models.signals import post_migrate

        from common import outcomes
        from hosting import flat_pages, lifecycle, status

        outcomes.reported.connect(status.record)
        post_migrate.connect(flat_pages.name_the_site, sender=self)
        accounts.guest_merging.connect(lifecycle.note_merge)
        accounts.player_leaving.connect(lifecycle.forget_days)
        accounts.export_requested.connect(lifecycle.export)
        games.tidy_beginning.connect(lifecycle.count_before_tidying)


class AdminConfig(admin.AdminConfig):
    default = False
    default_site = "hosting.admin_site.AdminSite"
