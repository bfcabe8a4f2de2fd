"""This app's part in signing in and out, meeting a player, the data download and tidying up."""

from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.access import is_inside
from accounts.models import Player
from accounts.signals import access_revoked
from games.refusals import Refusal
from invitations.admissions import RETRY_WITHIN, let_in
from invitations.models import Admission, Invitation

# After it is withdrawn or expires, once none of its players is left.
LINKS_KEPT = timedelta(days=90)


def admit(player: Player, **kwargs: Any) -> None:
    """On an open site too, since a class's accounts may be made before it is closed."""
    let_in(player)


def carry_over(guest: Player, player: Player, **kwargs: Any) -> None:
    """The account's own admission stands, if it has one. If either is shut out, so are both."""
    rows = {row.player_id: row for row in Admission.objects.filter(player__in=[guest, player])}
    if (brought := rows.get(guest.pk)) is None:
        return
    own = rows.get(player.pk)
    if own and (own.shut_out_at or not brought.shut_out_at):
        brought.delete()
    else:
        Admission.objects.filter(player=player).delete()
        Admission.objects.filter(pk=brought.pk).update(player=player, retry_key="")
    if brought.shut_out_at or (own and own.shut_out_at):
        for one in (guest, player):
            access_revoked.send(Player, player=one)


def refuse_outsiders(other_id: int | None, **kwargs: Any) -> None:
    """Nobody begins a game with someone who could not come to play it."""
    if other_id and not is_inside(other_id):
        raise Refusal("blocked", _("That player cannot play here at the moment."))


def export(player: Player, **kwargs: Any) -> dict[str, Any]:
    """Without the link or its label, which are the operator's."""
    theirs = Admission.objects.filter(player=player)
    return {"invitation": theirs.values("admitted_at", "is_friend", "shut_out_at").first()}


def delete_what_is_past_keeping(**kwargs: Any) -> dict[str, int]:
    now = timezone.now()
    settled = Admission.objects.filter(admitted_at__lt=now - RETRY_WITHIN)
    settled.exclude(retry_key="").update(retry_key="")
    ended = Q(withdrawn_at__lt=now - LINKS_KEPT) | Q(expires_at__lt=now - LINKS_KEPT)
    return {"invitations deleted": Invitation.objects.filter(ended, admissions=None).delete()[0]}
