"""What follows a new password, whoever sets it."""

from allauth.account.adapter import get_adapter
from allauth.account.forms import EmailAwarePasswordResetTokenGenerator
from allauth.core import context
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import int_to_base36

from accounts import addresses, limits, mail
from accounts.models import Player, User
from accounts.players import BROWSER_KEY, player_of
from accounts.signals import access_revoked


def follow_up(user: User) -> None:
    """Shut out whoever knew the old password, and let in whoever knows the new."""
    request = context.request
    keep = request.session.get(BROWSER_KEY) if request else None
    access_revoked.send(Player, player=player_of(user), keep=keep)
    addresses.drop_pending(user)
    # Wrong passwords are counted against whatever was typed: the name, or an address.
    limits.forget("login_failed", user.username.lower())
    for email in {user.email, *user.emailaddress_set.values_list("email", flat=True)}:  # type: ignore[attr-defined]
        if email and addresses.accounts_at(email) == [user]:  # Or it guards another account too.
            limits.forget("login_failed", email.lower())


def follow_up_for_staff(user: User) -> None:
    """allauth tells the owner only of a change that was made on its own pages."""
    follow_up(user)
    get_adapter().send_notification_mail("account/email/password_changed_by_staff", user)


def reset_link(request: HttpRequest, user: User) -> str:
    """The same as a reset's mail would hold."""
    token = EmailAwarePasswordResetTokenGenerator().make_token(user)
    key = {"uidb36": int_to_base36(user.pk), "key": token}
    return mail.own_origin(request) + reverse("account_reset_password_from_key", kwargs=key)
