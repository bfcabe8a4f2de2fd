"""Letting a player in, and shutting one out."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.access import IS_STAFF
from accounts.lifecycle import lock_player
from accounts.models import Player
from accounts.players import become_guest
from accounts.signals import access_revoked
from games.web.visitors import new_guest
from invitations.models import Admission, Invitation

RETRY_WITHIN = timedelta(hours=1)


def admission_of(player: Player | None) -> Admission | None:
    return Admission.objects.filter(player=player).first() if player else None


def is_shut_out(player: Player) -> bool:
    admission = admission_of(player) if settings.BY_INVITATION else None
    return bool(admission and admission.shut_out_at)


@transaction.atomic
def come_in(
    request: HttpRequest, player: Player | None, invitation: Invitation, *, is_friend: bool
) -> bool:
    """As this player, or else as a new guest. False if the link has ended."""
    lock_player(player.pk if player else None)
    link = Invitation.objects.filter(pk=invitation.pk)
    list(link.select_for_update(no_key=True))
    if (admission := admission_of(player)) and admission.invitation_id:  # By another tab.
        return True
    if player is None and (earlier := unanswered(request).filter(invitation=invitation).first()):
        become_guest(request.session, earlier.player_id)
        return True
    if not link.open().update(uses=F("uses") + 1):
        return False
    retry_key = "" if player else _retry_key(request)
    Admission.objects.update_or_create(
        player=player or new_guest(request),
        defaults={"invitation": invitation, "is_friend": is_friend, "retry_key": retry_key},
    )
    return True


def unanswered(request: HttpRequest) -> QuerySet[Admission]:
    """Of a guest that this browser was made a moment ago, by a reply that it never got."""
    recent = Admission.objects.filter(admitted_at__gt=timezone.now() - RETRY_WITHIN)
    return recent.exclude(retry_key="").filter(retry_key=_retry_key(request))


def _retry_key(request: HttpRequest) -> str:
    """The form's cookie is all that such a browser has."""
    cookie = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    return (
        salted_hmac("invitations.retry", cookie, algorithm="sha256").hexdigest() if cookie else ""
    )


@transaction.atomic
def let_in(player: Player) -> bool:
    """By an admin's say, which also undoes shutting out. False if they were in."""
    if not _hold(player):
        return False
    _admission, is_new = Admission.objects.get_or_create(player=player)
    barred = Admission.objects.filter(player=player, shut_out_at__isnull=False)
    return is_new or bool(barred.update(shut_out_at=None))


@transaction.atomic
def shut_out(player: Player) -> bool:
    """Their games go on as if they had walked away, so that undoing this loses the least.

    False if they were shut out already, or have just signed in or been deleted.
    """
    if not _hold(player):
        return False
    Admission.objects.get_or_create(player=player)
    if not Admission.objects.filter(player=player, shut_out_at=None).update(
        shut_out_at=timezone.now()
    ):
        return False
    access_revoked.send(Player, player=player)
    return True


def _hold(player: Player) -> bool:
    lock_player(player.pk)
    return Player.objects.filter(pk=player.pk).exists()


def withdraw(invitation: Invitation) -> bool:
    standing = Invitation.objects.filter(pk=invitation.pk, withdrawn_at=None)
    return bool(standing.update(withdrawn_at=timezone.now()))


def restore(invitation: Invitation) -> bool:
    withdrawn = Invitation.objects.filter(pk=invitation.pk, withdrawn_at__isnull=False)
    return bool(withdrawn.update(withdrawn_at=None))


def shut_out_everyone(invitation: Invitation) -> list[Player]:
    """It is withdrawn first, or they could come back as new guests. Staff stay."""
    withdraw(invitation)
    still_in = Player.objects.filter(admission__invitation=invitation, admission__shut_out_at=None)
    done = []
    # A guest who signs in meanwhile is found again, as their account.
    while players := list(still_in.exclude(IS_STAFF).select_related("user")):
        done += [player for player in players if shut_out(player)]
    return done
