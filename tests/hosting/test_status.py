"""What the operator is told of mail, alerts and the jobs, as the real ones work and fail."""

import pytest
from django.core.mail import send_mail

from alerts.models import Subscription
from alerts.push import outbox, sender
from common.outcomes import Work, report
from daily import tasks
from games.lifecycle import tidy
from games.signals import tidy_requested
from hosting.models import Outcome
from hosting.status import statuses
from tests.support.accounts import ask_for_reset
from tests.support.alerts import Phones
from tests.support.mail import mail_server
from tests.support.players import Match
from tests.support.services import free_port

pytestmark = pytest.mark.usefixtures("db", "clock")


def status(name):
    return next((one.is_ok, one.sentence) for one in statuses() if one.name == name)


def send():
    send_mail("Private subject", "Private text", None, ["ada@example.com"])


@pytest.fixture
def port(settings):
    settings.EMAIL_BACKEND = "accounts.mail.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    return settings.EMAIL_PORT


def test_a_new_site_claims_nothing(settings):
    settings.REDIS_URL = "redis://127.0.0.1"
    assert [one.is_ok for one in statuses()] == [None] * 4
    assert "No mail server is set up" in status("Mail")[1]


def test_mail_fails_and_recovers(port, clock):
    with pytest.raises(ConnectionRefusedError):
        send()
    assert status("Mail")[0] is False
    assert "could not be reached" in status("Mail")[1]
    with mail_server(port) as inbox:
        inbox.refuses = "DATA"
        with pytest.raises(OSError, match="451"):
            send()
        clock.jump(hours=2)
        inbox.refuses = None
        send()
        assert status("Mail") == (
            True,
            "The last mail was sent just now, but one failed 2 hours ago: "
            "the mail server refused the message.",
        )
        inbox.refuses = "RCPT"
        with pytest.raises(OSError, match="550"):
            send()
    assert status("Mail")[0] is None
    assert "example.com" not in str(list(Outcome.objects.values()))


def test_a_mail_that_was_held_back_is_not_called_sent(port, ada):
    with mail_server(port):
        ask_for_reset(ada, "nobody@example.com")
    assert status("Mail") == (None, "A mail server is set up, but nothing has been sent yet.")


@pytest.fixture
def phones(ada, ben, clock, settings):
    """Ada's phone is due an alert."""
    settings.PUSH_HOSTS = ["push.example"]
    phones = Phones(clock)
    ada.create("solo"), phones.of(ada)
    Match(ada, ben)
    return phones


def test_alerts_that_back_up_then_go_and_a_sender_that_stops(phones, clock):
    clock.jump(minutes=6)
    report(Work.SENDER)
    assert status("Alerts") == (False, "Alerts are backing up: the oldest was due 6 minutes ago.")
    assert phones.ring()
    assert status("Alerts") == (True, "The last alert was sent just now.")
    clock.run(minutes=6)
    assert status("Alerts")[0] is False
    assert "The sender last ran 6 minutes ago" in status("Alerts")[1]


def test_an_alert_for_a_device_that_has_gone_is_no_backlog(phones, clock):
    Subscription.objects.all().delete()
    clock.jump(minutes=6)
    report(Work.SENDER)
    assert status("Alerts")[0] is True


@pytest.mark.parametrize(
    ("answer", "is_ok", "words"),
    [(403, False, "status 403"), (None, False, "not be reached"), (410, True, "is running")],
)
def test_a_refused_alert(phones, answer, is_ok, words):
    report(Work.SENDER)
    (alert,) = outbox.claim(9)
    sender.record(sender.prepare(alert, is_looking=False), sender.Answer(answer))
    assert status("Alerts")[0] is is_ok
    assert words in status("Alerts")[1]


def test_without_celery_a_daily_made_on_demand_is_healthy(settings):
    settings.REDIS_URL = ""
    assert status("Daily job")[0] is True


def test_the_daily_job_is_missed_once_the_site_has_been_up_for_a_day(settings, clock, monkeypatch):
    settings.REDIS_URL = "redis://127.0.0.1"
    clock.run(hours=24)
    assert status("Daily job") == (None, "It has not run yet.")
    clock.run(hours=2)
    assert status("Daily job") == (False, "It has never run, so check Celery's worker and beat.")
    monkeypatch.setattr(tasks, "_prepare", lambda series: None)
    tasks.prepare()
    assert status("Daily job") == (True, "It last ran just now.")
    monkeypatch.setattr(tasks, "_prepare", lambda series: 1 / 0)
    tasks.prepare()
    assert status("Daily job")[0] is False


def test_tidying_runs_stops_and_fails(clock, listen):
    tidy()
    clock.jump(minutes=61)
    assert status("Tidying") == (True, "It last ran 1 hour ago.")
    clock.run(hours=3)
    assert status("Tidying")[0] is False
    listen(tidy_requested, lambda **kwargs: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        tidy()
    assert status("Tidying") == (False, "It failed just now, and the log says why.")


def test_time_for_which_the_site_was_off_is_no_jobs_fault(settings, clock):
    settings.REDIS_URL = "redis://127.0.0.1"
    clock.run(minutes=1)
    for work in (Work.SENDER, Work.DAILY, Work.TIDY):
        report(work)
    clock.jump(days=3)
    assert [one.is_ok for one in statuses()] == [None] * 4
    clock.run(hours=1)
    assert "3 days ago, and the site has been off" in status("Daily job")[1]
    assert [status(name)[0] for name in ("Alerts", "Tidying")] == [False, None]
