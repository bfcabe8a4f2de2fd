from allauth import app_settings as allauth_settings
from django.apps import AppConfig

# Flat pages need contrib.sites. If allauth saw it, its first migration would gain a parent and a
# table that no released database has, and `migrate` would refuse to upgrade one.
allauth_settings.SITES_ENABLED = False


class HostingConfig(AppConfig):
    name = "hosting"

    def ready(self) -> None:
        from django.db.models.signals import post_migrate

        from common import outcomes
        from hosting import flat_pages, status

        outcomes.reported.connect(status.record)
        post_migrate.connect(flat_pages.name_the_site, sender=self)
