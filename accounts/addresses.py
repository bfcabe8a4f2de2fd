"""An account has one email address, and at most one more that it is changing to.

Any number of accounts may give the same address. It belongs to the one that confirms it.
"""

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import OuterRef, Q, Subquery

from accounts.models import User

# Each account at an address costs a password check or a mail, and anyone can add more of them.
MOST_SHARING = 4
_CURRENT_FIRST = ("-primary", "-verified", "pk")


def current(user: User) -> EmailAddress | None:
    """Confirmed or not. An account made outside the sign-up form may have no primary one."""
    return EmailAddress.objects.filter(user=user).order_by(*_CURRENT_FIRST).first()


def pending(user: User) -> EmailAddress | None:
    newest = EmailAddress.objects.filter(user=user, verified=False).order_by("pk").last()
    return None if newest == current(user) else newest


def drop_pending(user: User) -> None:
    if address := current(user):
        EmailAddress.objects.filter(user=user, verified=False).exclude(pk=address.pk).delete()


def holder_of(email: str) -> User | None:
    """The account that has confirmed this address."""
    confirmed = EmailAddress.objects.filter(email=email.lower(), verified=True)
    return User.objects.filter(pk__in=confirmed.values("user")).first()


def accounts_at(email: str) -> list[User]:
    """Those that this address signs in to and resets, the oldest first.

    That is its holder alone, if it has one. It is never an account that is only changing to it.
    """
    if holder := holder_of(email):
        return [holder]
    email = email.lower()
    giving = EmailAddress.objects.filter(email=email).values("user")
    own = EmailAddress.objects.filter(user=OuterRef("pk")).order_by(*_CURRENT_FIRST)
    users = User.objects.alias(current=Subquery(own.values("email")[:1]))
    users = users.filter(Q(email=email) | Q(pk__in=giving, current=email))
    # From both ends, so that a crowd neither before nor after the owner shuts them out.
    ends = [user for way in ("pk", "-pk") for user in users.order_by(way)[: MOST_SHARING // 2]]
    return sorted(set(ends), key=lambda user: user.pk)


def rivals(address: EmailAddress) -> list[str]:
    """The names of the accounts that would lose this address if it were confirmed."""
    return [user.username for user in accounts_at(address.email) if user != address.user]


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
    EmailAddress.objects.filter(pk=kept.pk).update(primary=True)
    copy_to_user(user)
    return address


@transaction.atomic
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
