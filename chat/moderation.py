"""What moderators do. Nothing here happens by itself, however many reports there are."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.lifecycle import lock_player
from accounts.models import Player, User
from chat import delivery
from chat.models import Decision, Message, Report
from chat.restrictions import is_under
from chat.signals import name_refused, player_suspended, unranked_changed, words_refused
from games.lifecycle import forfeit_online_games
from games.rules import Reason

Action = Decision.Action
SANCTIONS = (Action.WARN, Action.MUTE, Action.SUSPEND, Action.UNRANK)
TIMED = (Action.MUTE, Action.SUSPEND)


def hold(report: Report) -> None:
    """Wait for other decisions on this player, and for their sign-in or deletion, then re-read."""
    held = report.reported_id
    lock_player(held)
    report.refresh_from_db()
    if report.reported_id != held:  # The guest has just become an account, with a row of its own.
        hold(report)


@transaction.atomic
def decide(
    report: Report,
    moderator: User,
    action: Action,
    why: str,
    length: timedelta | None = None,
    lines: Sequence[int] = (),
) -> Decision:
    """Every action but dismissing upholds the report, and hides its name, words or lines."""
    hold(report)
    decision = report.decisions.create(
        action=action,
        player=report.reported if action in SANCTIONS else None,
        hidden_messages=[] if action is Action.DISMISS else list(lines),
        until=timezone.now() + length if length and action in TIMED else None,
        moderator=moderator,
        moderator_name=moderator.username,
        why=why,
    )
    if action is Action.SUSPEND and report.reported:
        forfeit_online_games(report.reported, Reason.SUSPENDED)
        player_suspended.send(Report, player=report.reported)
    if report.name and action is not Action.DISMISS:
        name_refused.send(Report, player=report.reported, name=report.name, code=report.room_code)
    if report.kind == Report.Kind.WORDS and action is not Action.DISMISS:
        words_refused.send(Report, code=report.room_code)
    _apply(report, decision)
    return decision


@transaction.atomic
def undo(decision: Decision, moderator: User, why: str) -> None:
    report = decision.report
    hold(report)
    decision.refresh_from_db(fields=["player"])
    Decision.objects.get_or_create(
        undoes=decision,
        defaults={
            "report": report,
            "action": Action.UNDO,
            "moderator": moderator,
            "moderator_name": moderator.username,
            "why": why,
        },
    )
    _apply(report, decision)


def _apply(report: Report, changed: Decision) -> None:
    """Bring the report, the room and the player into line with the decisions that stand."""
    actions = set(
        Decision.objects.filter(report=report).standing().values_list("action", flat=True)
    )
    if actions - {Action.DISMISS}:
        report.status = Report.Status.UPHELD
    else:
        report.status = Report.Status.DISMISSED if actions else Report.Status.OPEN
    report.save(update_fields=["status"])

    if changed.hidden_messages:
        in_room = Decision.objects.filter(report__room_code=report.room_code).standing()
        hidden = {pk for decision in in_room for pk in decision.hidden_messages}
        for pk in changed.hidden_messages:
            Message.objects.filter(pk=pk).update(hidden=pk in hidden)
        delivery.push(report.room_code)
    if changed.player:
        if changed.action == Action.UNRANK:
            tell_the_ladder(changed.player)
        delivery.push_to_rooms_of(changed.player)


def tell_the_ladder(player: Player) -> None:
    """They are off it while any such decision stands, on any report. Their row must be locked."""
    unranked_changed.send(Decision, player=player, unranked=is_under(player.pk, Action.UNRANK))
