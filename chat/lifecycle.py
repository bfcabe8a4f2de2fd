"""Chat's part in signing in, the data download and tidying up."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from accounts.models import Player
from accounts.signals import Collect
from chat import delivery
from chat.models import Block, ChatOff, Consent, Decision, Message, Report, Revision
from chat.moderation import tell_the_ladder
from chat.preferences import call_off, games_between
from chat.restrictions import is_suspended, is_under
from chat.state import lines_kept_since
from games.lifecycle import forfeit_online_games
from games.models import Game, Seat
from games.rules import Reason, Status


def carry_over(guest: Player, player: Player, **kwargs: Any) -> None:
    """Runs after games has moved the guest's seats, so the account's rooms include theirs."""
    guest.messages.update(author=player)
    guest.consents.update(player=player)
    guest.sanctions.update(player=player)
    guest.reports_made.update(reporter=player)
    guest.reports_received.update(reported=player)
    new_blocks = guest.blocks.exclude(blocked__in=player.blocks.values("blocked"))
    new_blocks.exclude(blocked=player).update(player=player)
    new_blockers = guest.blocked_by.exclude(player__in=player.blocked_by.values("player"))
    new_blockers.exclude(player=player).update(blocked=player)
    # A game begun since a block got round it by way of the guest. A rated one under way had no
    # guest in it, and calling it off would let its loser escape. One that has yet to begin would
    # have ended with the block, however old it is.
    blocks = Block.objects.filter(Q(player=player) | Q(blocked=player))
    for block in blocks:
        barred = Q(created_at__gt=block.made_at) | Q(status=Status.CHOOSING)
        call_off(games_between(block).filter(barred).exclude(rated=True, status=Status.PLAYING))
    if ChatOff.objects.filter(player=guest).exists():
        ChatOff.objects.get_or_create(player=player)
    if is_suspended(player.pk):
        forfeit_online_games(player, Reason.SUSPENDED)
    if is_under(player.pk, Decision.Action.UNRANK):
        tell_the_ladder(player)
    # Whatever either of the two had, the rooms of both now have.
    if blocks or ChatOff.objects.filter(player=player).exists():
        delivery.push_to_rooms_of(player, opponents_too=True)
    elif player.sanctions.exists():
        delivery.push_to_rooms_of(player)


def export(player: Player, collect: Collect = list, **kwargs: Any) -> dict[str, Any]:
    messages = player.messages.order_by("pk").values("original", "sent_at", room=F("game__code"))
    consents = player.consents.order_by("pk").values("agrees", room=F("seat__game__code"))
    reports = player.reports_made.values("room_code", "kind", "name", "reason", "created_at")
    return {
        "chat": {
            "switched_off": ChatOff.objects.filter(player=player).exists(),
            "blocked": [block.name for block in player.blocks.select_related("blocked__user")],
            "messages": collect(messages.iterator()),
            "free_text": list(consents),
            "reports_made": list(reports),
            "sanctions": _sanctions(player),
        }
    }


def _sanctions(player: Player) -> list[dict[str, Any]]:
    theirs = Decision.objects.filter(player=player).order_by("pk")
    in_force = Exists(theirs.in_force().filter(pk=OuterRef("pk")))
    described = theirs.annotate(lifted_at=F("undone_by__made_at"), in_force=in_force)
    fields = ("action", "why", "made_at", "until", "lifted_at", "in_force")
    return list(described.values(*fields))


def delete_what_is_past_keeping(**kwargs: Any) -> dict[str, int]:
    now = timezone.now()
    rooms_expired_by = lines_kept_since(now)
    messages, _ = Message.objects.filter(game__expires_at__lt=rooms_expired_by).delete()
    Revision.objects.filter(seat__game__expires_at__lt=rooms_expired_by).delete()
    # An agreement is stored with a pair's first game, and their rematches can outlast it by weeks.
    rematches = Game.objects.exclude(rematch_of="").exclude(expires_at__lt=rooms_expired_by)
    still_playing = Seat.objects.filter(
        player=OuterRef("player"),
        game__in=rematches.filter(strangers=True),
        game__seats__index=1 - F("index"),
        game__seats__player__seats__game=OuterRef("seat__game"),
    )
    old = Consent.objects.filter(seat__game__expires_at__lt=rooms_expired_by)
    old.exclude(Exists(still_playing)).delete()

    cutoff = now - timedelta(days=settings.EVIDENCE_KEPT_DAYS)
    recent = Decision.objects.filter(Q(made_at__gte=cutoff) | Q(until__gte=cutoff))
    binding = Decision.objects.exclude(player=None).in_force()
    _, deleted = (
        Report.objects.exclude(status=Report.Status.OPEN)
        .exclude(pk__in=recent.values("report"))
        .exclude(pk__in=binding.values("report"))
        .delete()
    )
    return {"messages deleted": messages, "reports deleted": deleted.get("chat.Report", 0)}
