from django.apps import AppConfig

from accounts.signals import exporting


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = "Players"

    def ready(self) -> None:
        from django.contrib.auth.signals import user_logged_in, user_logged_out

        from accounts import receivers

        user_logged_in.connect(receivers.adopt_guest)
        user_logged_in.connect(receivers.record_proof)
        user_logged_out.connect(receivers.close_this_browser)
        exporting.connect(receivers.export_former_names)
