"""An account has one email address, and at most one more that it is changing to."""

from allauth.account.models import EmailAddress
from django.db import transaction

from accounts.models import User


def current(user: User) -> EmailAddress | None:
    """Confirmed or not. An account made outside the sign-up form may have no primary one."""
    return EmailAddress.objects.filter(user=user).order_by("-primary", "-verified", "pk").first()


def pending(user: User) -> EmailAddress | None:
    newest = EmailAddress.objects.get_new(user)
    return None if newest == current(user) else newest


def is_pending(user: User, email: str) -> bool:
    address = pending(user)
    return address is not None and address.email.lower() == email.lower()


def drop_pending(user: User) -> None:
    if address := pending(user):
        address.delete()


def email_of(user: User) -> str:
    address = current(user)
    return address.email if address else user.email


@transaction.atomic
def begin_change(user: User, email: str) -> EmailAddress:
    """allauth's own way drops the current address at once, unless that is a confirmed one."""
    list(User.objects.select_for_update(no_key=True).filter(pk=user.pk))
    kept = current(user)
    address, _ = EmailAddress.objects.get_or_create(user=user, email=email)
    kept = kept or address
    unconfirmed = EmailAddress.objects.filter(user=user, verified=False)
    unconfirmed.exclude(pk__in=[kept.pk, address.pk]).delete()
    kept.set_as_primary()
    return address


def keep_only(user: User, email: str) -> None:
    """Make this the account's one address, or with "", leave it none."""
    EmailAddress.objects.filter(user=user).exclude(email=email).delete()
    if email:
        EmailAddress.objects.update_or_create(user=user, email=email, defaults={"primary": True})
    copy_to_user(user)


def copy_to_user(user: User) -> None:
    address = current(user)
    user.email = address.email if address else ""
    user.save(update_fields=["email"])
