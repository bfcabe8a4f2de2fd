"""A site under its operator's own name and contact."""

import html
import re
import runpy
from email.header import decode_header, make_header
from email.message import Message
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.utils.html import escape

from chat.models import Decision
from common.identity import DEFAULT_NAME
from config.context import page_for_nobody
from tests.support.accounts import change_password, sign_up
from tests.support.dailies import win
from tests.support.mail import mail_server
from tests.support.pages import unfurled
from tests.support.server import ROOT

NAME = 'Müller & Söhne\'s "Wörter" <3'
LONG_NAME = "Слова, буквы; школа № 57 имени Александра Пушкина \\ 👩‍🏫🎲"
ADDRESS, URL = "o'hara+words@example.org", "https://example.org/help?about=words&lang=en"


@pytest.fixture
def renamed(settings):
    settings.SITE_NAME = NAME


@pytest.fixture
def started_with(monkeypatch):
    def start(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(f"WORDGAME_{name}", value)
        return runpy.run_path(ROOT / "config" / "settings.py")

    return start


def test_only_the_default_spells_the_default_name():
    apps = [package.parent for package in ROOT.glob("*/__init__.py")]
    folders = {*apps, ROOT / "templates", ROOT / "static", ROOT / "scripts"} - {ROOT / "tests"}
    spelling = {
        path.relative_to(ROOT)
        for folder in folders
        for path in folder.rglob("*")
        if path.suffix in {".py", ".html", ".js", ".css", ".svg"}
        or (path.suffix == ".txt" and folder.name == "templates")
        if re.search(r"Word(\s|&nbsp;)+Game", path.read_text(encoding="utf-8"))
    }
    assert spelling - {Path("templates/credits.html")} == {Path("common/identity.py")}


@pytest.mark.parametrize(
    ("written", "name"),
    [
        (NAME, NAME),
        (LONG_NAME, LONG_NAME),
        ('"Year 6 Words"\r', "Year 6 Words"),
        ("'Wo\u0308rter'", "Wörter"),
        ('"Ours" and "Theirs"', '"Ours" and "Theirs"'),
        ('""', DEFAULT_NAME),
        ("я" * 60, "я" * 60),
    ],
)
def test_a_name_as_people_write_it(started_with, written, name):
    assert started_with(SITE_NAME=written)["SITE_NAME"] == name


@pytest.mark.parametrize(
    ("written", "contact", "for_push"),
    [
        (ADDRESS, ADDRESS, "mailto:o%27hara+words@example.org"),
        ("MAILTO:jo@example.org?subject=Hi", "jo@example.org", "mailto:jo@example.org"),
        ('"Jo March <jo@example.org>"', "jo@example.org", "mailto:jo@example.org"),
        (URL, URL, URL),
        ("http://example.org/help", "http://example.org/help", None),
        ("https://nas.local/help", "https://nas.local/help", None),
        ("jo@nas", "jo@nas", None),
        ("", "", None),
    ],
)
def test_a_contact_as_people_write_it(started_with, written, contact, for_push):
    read = started_with(CONTACT=written)
    assert read["CONTACT"] == contact
    assert read["PUSH_CONTACT"] == (for_push or "mailto:wordgame@localhost")


def test_a_contact_for_push_services_comes_first(started_with):
    read = started_with(CONTACT=ADDRESS, PUSH_CONTACT="https://own.example")
    assert read["PUSH_CONTACT"] == "https://own.example"


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        *(("SITE_NAME", v) for v in ("A\nB", "A\u2028B", "\x1b[31mA", "W\udcf6rter", "a" * 61)),
        *(("CONTACT", v) for v in ("javascript:alert(1)", "javascript://a@b.org", "example.org")),
        *(("CONTACT", v) for v in ("a@b.org, c@d.org", "a@b.org\nBcc: c@d.org", "mailto:")),
        *(
            ("CONTACT", v)
            for v in ("https://", "https://[", "https://a.org or ring", "ftp://a.org")
        ),
    ],
)
def test_a_bad_one_is_named_at_start(started_with, variable, value):
    with pytest.raises(ImproperlyConfigured, match=f"^WORDGAME_{variable} must"):
        started_with(**{variable: value})


def test_pages_and_previews(renamed, ada, ben, admin_client):
    room, result = f"/g/{ada.create()['code']}", win(ada)["share"]["path"]
    race = "/race/" + ben.post("/api/races", {"nickname": "Ben"}).json()["code"]
    paths = "/", "/daily", "/how-to-play", "/link", "/nowhere", room, result, race
    pages = [ben.get(path) for path in paths]
    for page in pages:
        assert html.unescape(unfurled(page)["site_name"]) == NAME
    others = [ben.get("/offline").text, admin_client.get("/admin/").text]
    for text in [*(page.text for page in pages), *others, page_for_nobody("500.html")]:
        assert NAME in html.unescape(re.search("<title>(.*)</title>", text)[1])
        assert NAME not in text
        assert DEFAULT_NAME not in text


def test_share_text(renamed, ada, ben):
    assert win(ada)["daily"]["share"].startswith(f"{NAME} No. ")
    code = ada.create()["code"]
    ada.lock(code, "plumb")
    winner = ben if ben.lock(code, "plumb")["your_turn"] else ada
    assert winner.guess(code, "plumb")["share"]["text"].startswith(f"{NAME}: Online duel\n")


@pytest.mark.parametrize(
    ("name", "short", "files"),
    [
        (DEFAULT_NAME, "Word Game", ["word-game.ics", "wordgame-data.json"]),
        ("The Smiths", "The Smiths", ["the-smiths.ics", "the-smiths-data.json"]),
        ('"Слова"/6', '"Слова"/6', ["слова6.ics", "слова6-data.json"]),
        ("🎲", "🎲", ["word-game.ics", "wordgame-data.json"]),
    ],
)
def test_the_installed_app_and_downloads(ada, settings, name, short, files):
    settings.SITE_NAME = name
    manifest = ada.get("/manifest.webmanifest").json()
    assert (manifest["name"], manifest["short_name"]) == (name, short)
    ada.create()
    for path, file in zip(("/reminder.ics?at=09:00", "/profile/export"), files, strict=True):
        headers = Message()
        headers["Content-Disposition"] = ada.get(path)["Content-Disposition"]
        assert headers.get_filename() == file


def test_the_calendar_escapes_and_folds_it(ada, settings):
    settings.SITE_NAME = LONG_NAME
    calendar = ada.get("/reminder.ics?at=09:00").text
    assert max(len(line.encode()) for line in calendar.split("\r\n")) <= 75
    summary = r"SUMMARY:Play Слова\, буквы\; школа № 57 имени Александра Пушкина \\ 👩‍🏫🎲"
    assert summary in calendar.replace("\r\n ", "").split("\r\n")


@pytest.mark.parametrize("name", [NAME, LONG_NAME, 'Jo, "Al" & co <a@b.org> \\o/'])
def test_mail_as_it_arrives(ada, settings, name):
    settings.SITE_NAME, settings.CONTACT = name, ADDRESS
    with mail_server() as inbox:
        settings.EMAIL_BACKEND = "accounts.mail.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", inbox.port
        sign_up(ada, "Ada")
        change_password(ada, "fig tree 44")
    assert [mail["Subject"].strip() for mail in inbox] == [
        f"{name}: Confirm your email address",
        f"{name}: Your password was changed",
    ]
    for mail in inbox:
        (sender,) = mail["From"].addresses
        assert (sender.addr_spec, mail["Reply-To"]) == ("wordgame@localhost", ADDRESS)
        # Python's newer parser puts a space between the parts of a long name.
        written = str(make_header(decode_header(dict(mail.raw_items())["From"])))
        assert name in {sender.display_name, written.removesuffix(" <wordgame@localhost>")}
        assert mail.get_content().startswith(f"Hello from {name}.")
        assert f"at {ADDRESS}" in mail.get_content()


@pytest.mark.parametrize(
    ("name", "sender"), [(DEFAULT_NAME, "words@example.org"), (NAME, "Jo <words@example.org>")]
)
def test_mail_keeps_a_sender_that_needs_no_name(ada, settings, mailoutbox, name, sender):
    settings.SITE_NAME, settings.DEFAULT_FROM_EMAIL, settings.CONTACT = name, sender, URL
    sign_up(ada, "Ada")
    (mail,) = mailoutbox
    assert (mail.from_email, mail.reply_to) == (sender, [])
    assert f"at {URL}\n" in mail.body


@pytest.mark.parametrize(
    ("contact", "link"), [(ADDRESS, "mailto:o%27hara+words@example.org"), (URL, URL), ("", "")]
)
def test_whoever_is_sent_to_the_operator_is_told_where(ada, settings, contact, link):
    settings.CONTACT, settings.EMAIL_BACKEND = (
        contact,
        "django.core.mail.backends.dummy.EmailBackend",
    )
    paths = "password/reset/", "password/reset/done/", "inactive/"
    pages = [ada.get(f"/accounts/{path}").text for path in paths]
    for page in [*pages, page_for_nobody("500.html")]:
        links = re.findall(r'class="contact" href="([^"]*)"[^>]*>([^<]*)', page)
        assert set(links) == ({(escape(link), escape(contact))} if contact else set())
    notice = Decision(action=Decision.Action.SUSPEND, why="Insults").notice
    assert notice.endswith(f"at {contact})" if contact else "Reason: Insults")
