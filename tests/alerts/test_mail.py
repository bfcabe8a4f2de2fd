import re
import smtplib

import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from alerts import mail
from tests.support.accounts import sign_up
from tests.support.alerts import choose


@pytest.fixture
def post(clock, begin, ada, mailoutbox):
    """Ada has chosen the mail. Lets hours pass, and returns what was sent in them."""
    EmailAddress.objects.update(verified=True)
    choose(ada, mail="on")

    def pass_hours(hours):
        mailoutbox.clear()
        for _ in range(hours):
            clock.jump(hours=1)
            mail.send_what_is_due()
        return list(mailoutbox)

    return pass_hours


def test_one_mail_a_day_lists_the_games_that_wait(post, begin, ada, ben):
    assert post(2) == []
    later, sooner, theirs = begin(days=7), begin(days=3), begin(days=3)
    ada.guess(theirs, "banjo")
    asked = ben.create(opponent="ada", days=7)["code"]
    (letter,) = post(24)
    assert (letter.to, letter.subject) == (
        ["ada@example.com"],
        "The Word Game: 3 games are waiting for you",
    )
    links = re.findall(r"http://testserver/g/(\w+)", letter.body)
    assert (links[0], set(links)) == (sooner, {sooner, later, asked})
    assert not re.search("plumb|clerk|banjo", letter.body, re.IGNORECASE)
    assert len(post(24)) == 1


def test_two_people_trading_moves_get_none(post, clock, begin, ada, ben, mailoutbox):
    code = begin(days=3)
    mailoutbox.clear()
    for word in ("banjo", "baker", "moist", "crane"):
        clock.jump(minutes=40)
        mail.send_what_is_due()
        ada.guess(code, word), ben.guess(code, word)
    assert mailoutbox == []


def test_switching_it_off_and_on_brings_no_second(post, begin, ada):
    begin(days=3)
    assert len(post(1)) == 1
    choose(ada), choose(ada, mail="on")
    assert post(23) == []


def test_it_needs_a_confirmed_address_when_chosen_and_when_sent(post, begin, eve):
    sign_up(eve, "Eve")
    choose(eve, mail="on")
    assert 'id="id_mail" checked' not in eve.get("/alerts").text
    begin(days=3)
    EmailAddress.objects.update(verified=False)
    assert post(3) == []


def test_a_failure_is_tried_again_within_the_day(post, begin, monkeypatch):
    def refuse(*arguments):
        raise smtplib.SMTPException

    begin(days=3)
    with monkeypatch.context() as patch:
        patch.setattr("django.core.mail.EmailMessage.send", refuse)
        assert post(1) == []
    assert len(post(1)) == 1


def test_one_click_with_no_cookie_stops_it_and_a_scanner_does_not(post, begin):
    begin(days=7)
    (letter,) = post(1)
    link = letter.extra_headers["List-Unsubscribe"].strip("<>")
    assert link in letter.body
    assert letter.extra_headers["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    stranger = Client(enforce_csrf_checks=True)
    assert "Stop the daily email?" in stranger.get(link).text
    assert stranger.post(link[:-2]).status_code == 404
    assert len(post(24)) == 1
    assert "unsubscribed" in stranger.post(link, {"List-Unsubscribe": "One-Click"}).text
    assert post(25) == []
