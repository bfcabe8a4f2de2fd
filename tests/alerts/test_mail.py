import re

import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from alerts import mail
from tests.support.accounts import link_in, sign_in, sign_up
from tests.support.alerts import choose
from tests.support.invitations import come_in, invite
from tests.support.mail import mail_server
from tests.support.seeks import seek
from tests.support.services import free_port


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


@pytest.fixture
def smtp(post, settings):
    with mail_server() as inbox:
        settings.EMAIL_BACKEND = "accounts.mail.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", inbox.port
        yield inbox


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


def test_the_mail_has_the_sites_own_name_and_contact(post, begin, settings):
    settings.SITE_NAME, settings.CONTACT = "Tom & Jo's", "jo@example.org"
    begin(days=3)
    (letter,) = post(2)
    assert letter.subject == "Tom & Jo's: A game is waiting for you"
    assert letter.from_email == '"Tom & Jo\'s" <wordgame@localhost>'
    assert letter.reply_to == ["jo@example.org"]
    assert "You asked Tom & Jo's for this email" in letter.body


def test_a_link_leads_to_its_game_by_way_of_signing_in(post, begin, ada, eve):
    path = f"/g/{begin(days=3)}"
    link = link_in(post(2)[0].body)
    assert ada.get(link)["Location"] == path
    assert eve.get(link)["Location"] == f"/accounts/login/?next={path}"
    assert sign_in(eve, "Ada", next=path)["Location"] == path


def test_a_slow_game_that_was_left_open_is_mailed_once_it_is_taken(post, ada, ben):
    seek(ada, days=3)
    assert post(2) == []
    seek(ben, days=3)
    (letter,) = post(2)
    assert "Slow game with Ben: Choose your word" in letter.body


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


def test_a_site_with_no_mail_server_says_so_and_offers_none(post, begin, ada, ben, settings):
    working = settings.EMAIL_BACKEND
    settings.EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
    choose(ben, mail="on")
    for player, has_switch in ((ada, True), (ben, False)):
        page = player.get("/alerts").text
        assert "This site does not send email." in page
        assert ('name="mail"' in page, "a day, to" in page) == (has_switch, False)
    begin(days=3)
    post(2)
    settings.EMAIL_BACKEND = working
    assert [letter.to for letter in post(1)] == [["ada@example.com"]]


@pytest.mark.parametrize("step", ["RCPT", "DATA"])
@pytest.mark.parametrize(("refusal", "hours"), [("451 Busy", 1), ("550 No such user", 24)])
def test_only_a_refusal_for_now_is_tried_again_that_day(post, begin, smtp, step, refusal, hours):
    begin(days=7)
    smtp.refuses, smtp.refusal = step, refusal
    post(1)
    smtp.refuses = None
    post(hours - 1)
    assert smtp == []
    post(1)
    assert len(smtp) == 1


def test_a_server_that_is_down_is_tried_again_in_an_hour(post, begin, smtp, settings):
    begin(days=3)
    settings.EMAIL_PORT = free_port()
    post(1)
    settings.EMAIL_PORT = smtp.port
    post(1)
    assert len(smtp) == 1


def test_a_slow_server_is_waited_for_longer_than_a_page_would(post, begin, smtp, settings, caplog):
    begin(days=3)
    settings.EMAIL_TIMEOUT, smtp.delay = 0.1, 0.3
    post(3)
    assert len(smtp) == 1
    assert "Could not send" not in caplog.text


def test_a_mail_that_is_never_answered_is_not_sent_again(post, begin, smtp, monkeypatch):
    begin(days=3)
    monkeypatch.setattr("alerts.mail.ANSWER_SECONDS", 2)
    smtp.delay = 60
    post(3)
    assert len(smtp) == 1


def test_the_unsubscribe_header_is_sent_on_one_line(post, begin, smtp, settings):
    settings.PUBLIC_ORIGIN = "https://words.a-school-with-a-long-name.example"
    begin(days=3)
    post(1)
    line = rb"\r\nList-Unsubscribe: <https://words\S+/alerts/unsubscribe/\S+>\r\n\S"
    assert re.search(line, smtp[0].raw)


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


def test_nobody_is_mailed_or_pushed_while_outside(post, begin, phones, ada, settings):
    phones.of(ada)
    begin(days=3)
    settings.BY_INVITATION = True
    assert (phones.ring(), post(2)) == ([], [])
    come_in(invite(), ada)
    assert len(post(2)) == 1
