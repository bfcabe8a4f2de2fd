"""The admin's log: recording a look, and what becomes of its rows.

They are Django's own `LogEntry`. A row names a player only for as long as the player exists.
"""

from datetime import timedelta
from typing import Any

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.contrib.admin.models import LogEntry
from django.contrib.auth.hashers import make_password
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.text import capfirst

from accounts.models import Player, User

KEPT_FOR = timedelta(days=365)
# An `action_flag`, after Django's three for adding, changing and deleting.
LOOK = 4
DELETED = "Deleted player"
# An inactive user who holds the rows of deleted staff. No username that is chosen has a space.
FORMER_STAFF = "Former staff"


def record_look(request: HttpRequest, model: type[Model], shown: Model | None, what: str) -> None:
    """With nothing `shown`, it was a look at the model's list."""
    assert isinstance(request.user, User)
    LogEntry.objects.create(
        user=request.user,
        content_type=ContentType.objects.get_for_model(model),
        object_id=shown.pk if shown else None,
        object_repr=str(shown or capfirst(model._meta.verbose_name_plural))[:200],
        action_flag=LOOK,
        change_message=what,
    )


def carry_over(guest: Player, player: Player, **kwargs: Any) -> None:
    _about(Player, guest.pk).update(object_id=player.pk)


def forget(player: Player, **kwargs: Any) -> None:
    """What was done to them stays, without their name. So does what they did, if they are staff."""
    rows = _about(Player, player.pk)
    if user := player.user:
        rows |= _about(User, user.pk)
        for model in (EmailAddress, SocialAccount):
            rows |= _about(model, *model.objects.filter(user=user).values_list("pk", flat=True))
        if (acts := LogEntry.objects.filter(user=user)).exists():
            locked = {"is_active": False, "password": make_password(None)}
            acts.update(user=User.objects.get_or_create(username=FORMER_STAFF, defaults=locked)[0])
    rows.update(object_repr=DELETED)


def delete_old() -> None:
    LogEntry.objects.filter(action_time__lt=timezone.now() - KEPT_FOR).delete()


def _about(model: type[Model], *ids: int) -> QuerySet[LogEntry]:
    return LogEntry.objects.filter(
        content_type__app_label=model._meta.app_label,
        content_type__model=model._meta.model_name,
        object_id__in=[str(pk) for pk in ids],
    )
