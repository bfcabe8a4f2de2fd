"""Whether mail, alerts and the scheduled jobs are working, by what they last reported."""

from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.timesince import timesince

from accounts import mail
from alerts.models import Alert, Subscription
from common.outcomes import Work
from games.models import Heartbeat
from hosting.models import Outcome

# How long each may be silent: its period, and some slack.
SILENCE = {
    Work.SENDER: timedelta(minutes=5),
    Work.TIDY: timedelta(hours=2),
    Work.DAILY: timedelta(hours=25),
}
ALERT_IS_LATE = timedelta(minutes=5)
# A failure is still mentioned for this long after things have recovered.
RECENT = timedelta(days=1)

MAIL_FAILURES = {
    "connection": "the mail server could not be reached, or stopped answering",
    "tls": "no secure connection could be made to the mail server",
    "login": "the mail server refused the username or password",
    "sender": "the mail server refused the site's own address",
    "recipient": "the recipient's address was refused",
    "message": "the mail server refused the message",
}


class Status(NamedTuple):
    name: str
    # None where there is no evidence either way.
    is_ok: bool | None
    sentence: str


Verdict = tuple[bool | None, str]


def record(work: Work, failure: str, **kwargs: Any) -> None:
    now = timezone.now()
    fields: dict[str, Any] = (
        {"failed_at": now, "failure": failure} if failure else {"worked_at": now}
    )
    fields["is_failing"] = bool(failure)
    with transaction.atomic():  # A failure here must not spoil the caller's transaction.
        Outcome.objects.bulk_create(
            [Outcome(work=work, **fields)],
            update_conflicts=True,
            unique_fields=["work"],
            update_fields=list(fields),
        )


def statuses() -> list[Status]:
    stored = Outcome.objects.in_bulk()
    outcomes = {work: stored.get(work, Outcome(work=work)) for work in Work}
    return [
        Status("Mail", *_mail(outcomes[Work.MAIL])),
        Status("Alerts", *_alerts(outcomes[Work.SENDER], outcomes[Work.PUSH])),
        Status("Daily job", *_daily(outcomes[Work.DAILY])),
        Status("Tidying", *_scheduled(outcomes[Work.TIDY], "It")),
    ]


def _mail(last: Outcome) -> Verdict:
    if not mail.can_send():
        return None, "No mail server is set up, so nobody can reset a password by email."
    if not mail.has_server():
        return None, "No mail server is set up, so mail is printed in the server's log."
    why = MAIL_FAILURES.get(last.failure)
    if last.is_failing:
        # One mistyped address says nothing of the server, unless it has never taken any.
        is_ok = None if last.failure == "recipient" and last.worked_at else False
        return is_ok, f"The last mail failed {_ago(last.failed_at)}: {why}."
    if not last.worked_at:
        return None, "A mail server is set up, but nothing has been sent yet."
    earlier = f", but one failed {_ago(last.failed_at)}: {why}" if _failed_lately(last) else ""
    return True, f"The last mail was sent {_ago(last.worked_at)}{earlier}."


def _alerts(sender: Outcome, push: Outcome) -> Verdict:
    is_running, sentence = _scheduled(sender, "The sender", needs="worker")
    if not is_running:
        return is_running, sentence
    late = Alert.objects.filter(
        due_at__lt=timezone.now() - ALERT_IS_LATE, subscription__in=Subscription.objects.all()
    )
    if due_at := late.order_by("due_at").values_list("due_at", flat=True).first():
        return False, f"Alerts are backing up: the oldest was due {_ago(due_at)}."
    why = (
        f"a push service answered with status {push.failure}"
        if push.failure.isdecimal()
        else "a push service could not be reached"
    )
    if push.is_failing:
        is_ok = False if _failed_lately(push) else None
        return is_ok, f"The last alert failed {_ago(push.failed_at)}: {why}."
    if not push.worked_at:
        return True, "The sender is running, but has had no alert to send yet."
    earlier = f", but one failed {_ago(push.failed_at)}: {why}" if _failed_lately(push) else ""
    return True, f"The last alert was sent {_ago(push.worked_at)}{earlier}."


def _daily(last: Outcome) -> Verdict:
    if settings.REDIS_URL:
        return _scheduled(last, "It")
    return True, "No job is needed: each daily is made when it is first opened."


def _scheduled(last: Outcome, subject: str, needs: str = "worker and beat") -> Verdict:
    silence = SILENCE[Work(last.work)]
    advice = f"so check Celery's {needs}" if settings.REDIS_URL else "so check the server's log"
    if last.is_failing:
        return False, f"{subject} failed {_ago(last.failed_at)}, and the log says why."
    if last.worked_at and timezone.now() - last.worked_at <= silence:
        return True, f"{subject} last ran {_ago(last.worked_at)}."
    when = f"last ran {_ago(last.worked_at)}" if last.worked_at else "has never run"
    # Nothing runs while the site is off, so only the time since it came up is held against a job.
    site = Heartbeat.objects.first()
    if site and site.beat_at - max(site.up_since, last.worked_at or site.up_since) > silence:
        return False, f"{subject} {when}, {advice}."
    if last.worked_at:
        return None, f"{subject} {when}, and the site has been off in between."
    return None, f"{subject} has not run yet."


def _failed_lately(last: Outcome) -> bool:
    return last.failed_at is not None and timezone.now() - last.failed_at < RECENT


def _ago(moment: datetime | None) -> str:
    assert moment
    if timezone.now() - moment < timedelta(minutes=1):
        return "just now"
    return f"{timesince(moment, depth=1)} ago".replace("\N{NO-BREAK SPACE}", " ")
