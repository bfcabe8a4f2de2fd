"""Changing a name, and what becomes of the old one."""

import math
from datetime import timedelta

from django.db import transaction
from django.db.models.functions import Lower
from django.utils import timezone

from accounts.lifecycle import lock_player
from accounts.models import FormerName, Player, User
from accounts.players import player_of
from accounts.signals import player_renamed

CHANGE_EVERY = timedelta(days=30)
# For this long a name that was given up is kept from others, and leads to its owner's profile.
HELD_FOR = timedelta(days=90)


def holder_of(name: str) -> User | None:
    """Whoever gave this name up lately."""
    held = FormerName.objects.filter(given_up_at__gt=timezone.now() - HELD_FOR)
    former = held.alias(folded=Lower("name")).filter(folded=name.lower()).first()
    return former.user if former else None


def days_to_wait(user: User) -> int:
    """Until the next change is allowed, rounded up; 0 if it is now."""
    latest = user.former_names.first()
    if latest is None:
        return 0
    left = latest.given_up_at + CHANGE_EVERY - timezone.now()
    return max(0, math.ceil(left / timedelta(days=1)))


@transaction.atomic
def rename(user: User, name: str) -> bool:
    """False if it is too soon. Raises IntegrityError if someone has just taken the name."""
    lock_player(player_of(user).pk)
    user.refresh_from_db(fields=["username"])
    if name == user.username:  # The same form, sent twice.
        return True
    if days_to_wait(user):
        return False
    old_name = user.username
    User.objects.filter(pk=user.pk).update(username=name)
    user.username = name
    record_change(user, old_name)
    return True


@transaction.atomic
def rename_guest(guest: Player, name: str) -> None:
    lock_player(guest.pk)
    old_name, guest.guest_name = guest.guest_name, name
    if Player.objects.filter(pk=guest.pk).update(guest_name=name):
        guest.former_guest_names.create(name=old_name)
        player_renamed.send(Player, player=guest)


def record_change(user: User, old_name: str) -> None:
    """Call with the player locked, in the transaction that saves the new name."""
    user.former_names.create(name=old_name)
    player_renamed.send(Player, player=player_of(user))
