import re
from datetime import timedelta

import pytest
from allauth.socialaccount.providers import registry
from allauth.socialaccount.providers.github.provider import GitHubProvider
from django.apps import apps
from django.urls import reverse

from accounts.models import Player, User
from invitations.admissions import let_in
from tests.support.pages import text_of

# Each model that points at a person, under the words of /privacy that tell of it.
ACCOUNTED_FOR = {
    "your games, guesses": "accounts.Player games.Seat daily.Attempt",
    "streaks, karma": "daily.Badge accounts.KarmaEntry",
    "ratings": "ladder.Rating ladder.RatingEntry",
    "achievements": "achievements.Step achievements.Scan",
    "and choices": "alerts.Preferences chat.ChatOff chat.Consent ladder.Exclusion",
    "the names that you have used": "accounts.FormerName accounts.FormerGuestName",
    "feedback on a word": "games.WordVote",
    "If you link devices": "accounts.Device accounts.Link",
    "username, email address": "account.EmailAddress",
    "the profile that they send us": "socialaccount.SocialAccount",
    "nickname and results in a club": "clubs.Club clubs.Member",
    "a word list": "lists.WordList",
    "Messages go": "chat.Message",
    "your search": "ladder.Seek ladder.SlowSeek",
    "walk out of": "ladder.WalkOut",
    "A block stays": "chat.Block",
    "A report holds": "chat.Report chat.Decision",
    "a way to reach your browser": "alerts.Subscription",
    "when you were let in": "invitations.Admission",
    "the days on which you played": "hosting.DaysPlayed hosting.Merge",
    "Admins can look up": "admin.LogEntry",
}


@pytest.fixture
def _with_github(settings, monkeypatch):
    reverse("privacy")  # The routes are read once, and must not gain the provider's.
    monkeypatch.setitem(registry.provider_map, "github", GitHubProvider)
    settings.SOCIALACCOUNT_PROVIDERS = {"github": {"APP": {"client_id": "a", "secret": "b"}}}


def privacy(player):
    return text_of(player.get("/privacy"))


@pytest.mark.usefixtures("_with_github")
def test_privacy_tells_of_every_model_that_points_at_a_person(admin_client, settings):
    """If this fails for a new model, say on the page what it keeps and for how long."""
    personal = {
        model._meta.label
        for model in apps.get_models()
        for field in model._meta.local_fields
        if field.related_model in {Player, User} or field.name in {"player_id", "user_id"}
    }
    assert personal == set(" ".join(ACCOUNTED_FOR.values()).split())
    settings.BY_INVITATION = True
    page = privacy(admin_client)
    assert [words for words in ACCOUNTED_FOR if words not in page] == []


def test_each_period_is_the_one_that_is_enforced(ada, settings, monkeypatch):
    settings.GUEST_IDLE_DAYS, settings.CHAT_KEPT_DAYS, settings.EVIDENCE_KEPT_DAYS = 41, 0, 43
    monkeypatch.setattr("clubs.lifecycle.RACES_KEPT_FOR", timedelta(days=44))
    page = privacy(ada)
    for words in ("After 41 days without", "go 0 days after", "43 days after it is", "44 days"):
        assert words in page
    template = (settings.TEMPLATES[0]["DIRS"][0] / "hosting/privacy.html").read_text()
    assert not re.search(r"\b(\d+|an?|one) (hour|day|week|month|year)", template)


@pytest.mark.parametrize(
    ("setting", "value", "comes", "goes"),
    [
        ("CHAT", "phrases", "ready-made phrases", None),
        ("CHAT", "off", "Reports stay", "Chat"),
        ("STRANGERS", False, "only friends", "leaderboard"),
        ("BY_INVITATION", True, "who has been invited", "anyone can see"),
        ("CONTACT", "it@school.test", "it@school.test", "Ask whoever"),
        ("EMAIL_BACKEND", "django.core.mail.backends.dummy.EmailBackend", "no email", "provider"),
        ("EMAIL_BACKEND", "django.core.mail.backends.console.EmailBackend", "no email", "provider"),
    ],
)
def test_privacy_follows_the_settings(admin_client, settings, setting, value, comes, goes):
    before = privacy(admin_client)
    setattr(settings, setting, value)
    after = privacy(admin_client)
    assert (comes in before, comes in after) == (False, True)
    assert goes is None or (goes in before, goes in after) == (True, False)
    assert "If you sign in with" not in after


def test_chat_from_before_it_was_switched_off_is_still_told_of(ada, match, settings):
    ada.say(match.code, "Hello")
    settings.CHAT = "off"
    assert "It is switched off now. Messages go" in privacy(ada)


def test_an_admission_is_told_of_while_the_site_is_open(ada):
    ada.create("solo")
    assert "when you were let in" not in privacy(ada)
    let_in(Player.objects.get())
    assert "when you were let in" in privacy(ada)


def test_a_guest_can_download_and_delete_from_privacy(ada):
    assert "/profile/export" not in ada.get("/privacy").text
    assert not Player.objects.exists()
    code = ada.create("solo")["code"]
    download, delete = re.findall(r'class="button" href="([^"]+)">D', ada.get("/privacy").text)
    assert code in ada.get(download).text
    ada.submit(delete, {"name": ada.me()["name"]})
    assert not Player.objects.exists()


def test_about_names_the_site_and_its_operator(ada, settings):
    assert "Get in touch" not in ada.get("/about").text
    settings.SITE_NAME, settings.CONTACT = "Oak & Ash", "it@school.test"
    page = ada.get("/about").text
    assert "<h1>About Oak &amp; Ash</h1>" in page
    assert 'href="mailto:it@school.test"' in page
    assert 'href="/credits"' in page
