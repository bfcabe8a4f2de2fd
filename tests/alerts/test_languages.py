"""An alert or a mail is in its reader's language, whoever causes it."""

from allauth.account.models import EmailAddress

from alerts import mail
from tests.support.alerts import choose
from tests.support.catalogues import reads, said_in


def test_an_alert_is_worded_as_it_goes(phones, begin, ada, ben):
    phones.of(ada), phones.of(ben)
    reads(ada, "fr")
    code = ada.create(opponent="ben", days=3)["code"]
    reads(ben, "de")
    assert phones.ring() == [said_in("de", "%(name)s challenges you", name="Ada")]
    ben.lock(code, "clerk")
    assert phones.ring() == [said_in("fr", "%(name)s has joined", name="Ben")]


def test_the_daily_mail(clock, begin, ada, ben, mailoutbox):
    EmailAddress.objects.update(verified=True)
    choose(ada, mail="on")
    reads(ada, "fr"), reads(ben, "de")
    begin(days=3)
    clock.jump(hours=2)
    mail.send_what_is_due()
    assert mailoutbox[-1].subject == "The Word Game\u00a0: " + said_in(
        "fr", "A game is waiting for you"
    )
    assert mailoutbox[-1].body.startswith(said_in("fr", "Hello %(name)s,", name="Ada"))


def test_the_calendars_event(db, ada):
    reads(ada, "fr")
    assert (
        said_in("fr", "Play %(site_name)s", site_name="The Word Game")
        in ada.get("/reminder.ics?at=09:00").text
    )
