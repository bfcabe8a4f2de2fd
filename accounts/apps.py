from django.apps import AppConfig

from accounts.signals import export_requested


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = "Players"

    def ready(self) -> None:
        from django.contrib.auth.signals import user_logged_in, user_logged_out

        from accounts import lifecycle

        user_logged_in.connect(lifecycle.signed_in)
        user_logged_out.connect(lifecycle.signed_out)
        export_requested.connect(lifecycle.export_former_names)
        export_requested.connect(lifecycle.export_devices)
