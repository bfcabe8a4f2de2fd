from django.apps import AppConfig

from accounts.signals import export_requested, guest_merging, player_leaving


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = "Players"

    def ready(self) -> None:
        from django.contrib.auth.signals import user_logged_in, user_logged_out

        from accounts import admin_log, lifecycle

        user_logged_in.connect(lifecycle.signed_in)
        user_logged_out.connect(lifecycle.signed_out)
        export_requested.connect(lifecycle.export_former_names)
        export_requested.connect(lifecycle.export_devices)
        guest_merging.connect(admin_log.carry_over)
        player_leaving.connect(admin_log.forget)
