"""An alert or a mail is in its reader's language, whoever causes it."""

import pytest
from allauth.account.models import EmailAddress

from alerts import mail
from tests.support.alerts import choose
from tests.support.tagged import reads, tagged  # noqa: F401

pytestmark = pytest.mark.usefixtures("tagged")


def test_an_alert_is_worded_as_it_goes(phones, begin, ada, ben):
    phones.of(ada), phones.of(ben)
    reads(ada, "fr")
    code = ada.create(opponent="ben", days=3)["code"]
    reads(ben, "de")
    assert phones.ring() == ["[de] Ada challenges you"]
    ben.lock(code, "clerk")
    assert phones.ring() == ["[fr] Ben has joined"]


def test_the_daily_mail(clock, begin, ada, ben, mailoutbox):
    EmailAddress.objects.update(verified=True)
    choose(ada, mail="on")
    reads(ada, "fr"), reads(ben, "de")
    begin(days=3)
    clock.jump(hours=2)
    mail.send_what_is_due()
    assert mailoutbox[-1].subject == "The Word Game: [fr] A game is waiting for you"
    assert mailoutbox[-1].body.startswith("[fr] Hello Ada,")


def test_the_calendars_event(db, ada):
    reads(ada, "fr")
    assert "SUMMARY:[fr] Play The Word Game" in ada.get("/reminder.ics?at=09:00").text
