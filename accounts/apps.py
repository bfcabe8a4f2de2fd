from django.apps import AppConfig

from accounts.signals import exporting, guest_merging


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = "Players"

    def ready(self) -> None:
        from allauth.account.signals import password_changed, password_reset
        from django.contrib.auth.signals import user_logged_in, user_logged_out

        from accounts import receivers

        user_logged_in.connect(receivers.adopt_guest)
        user_logged_in.connect(receivers.record_proof)
        user_logged_out.connect(receivers.close_this_browser)
        for new_password in (password_changed, password_reset):
            new_password.connect(receivers.close_other_browsers)
            new_password.connect(receivers.lift_lock_out)
            new_password.connect(receivers.call_off_email_change)
        guest_merging.connect(receivers.keep_guest_names)
        exporting.connect(receivers.export_former_names)
