"""What moderators do. Nothing here happens by itself, however many reports there are."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from chat import delivery
from chat.models import Decision, Message, Report
from games.handover import forfeit_online_games

Action = Decision.Action
SANCTIONS = (Action.WARN, Action.MUTE, Action.SUSPEND)
TIMED = (Action.MUTE, Action.SUSPEND)


@transaction.atomic
def decide(
    report: Report,
    moderator: User,
    action: Action,
    why: str,
    length: timedelta | None = None,
    message_id: int | None = None,
) -> Decision:
    """Every action but dismissing upholds the report, and hides the line if one is given."""
    report = Report.objects.select_for_update(no_key=True).get(pk=report.pk)
    decision = report.decisions.create(
        action=action,
        player=report.reported if action in SANCTIONS else None,
        hidden_message_id=None if action is Action.DISMISS else message_id,
        until=timezone.now() + length if length and action in TIMED else None,
        moderator=moderator,
        moderator_name=moderator.username,
        why=why,
    )
    if action is Action.SUSPEND and report.reported:
        forfeit_online_games(report.reported)
    _apply(report, decision)
    return decision


@transaction.atomic
def undo(decision: Decision, moderator: User, why: str) -> None:
    report = Report.objects.select_for_update(no_key=True).get(pk=decision.report_id)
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

    if message_id := changed.hidden_message_id:
        in_room = Decision.objects.filter(report__room_code=report.room_code)
        hidden = in_room.filter(hidden_message_id=message_id).standing().exists()
        Message.objects.filter(pk=message_id).update(hidden=hidden)
        delivery.push(report.room_code)
    if changed.player:
        delivery.push_to_rooms_of(changed.player)
