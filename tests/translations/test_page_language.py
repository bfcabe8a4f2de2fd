"""Which language a player is given."""

import html
import re

import pytest
from django.test import Client

from accounts import players
from accounts.models import Player, User
from tests.support.accounts import sign_in, sign_up
from tests.support.catalogues import reads, said_in
from tests.support.devices import linked_to
from tests.support.invitations import come_in, invite
from tests.support.lists import hidden
from tests.support.players import LocalPlayer, error_of

NOT_A_WORD = "That word is not in the %(language)s dictionary."


def browser(accept_language):
    player = LocalPlayer()
    player.client.defaults["HTTP_ACCEPT_LANGUAGE"] = accept_language
    return player


def language_of(player, path="/how-to-play", **options):
    page = player.get(path, follow=True, **options)
    assert "Accept-Language" in page["Vary"]
    assert re.search(r'<html lang="(\w+)"', page.text)[1] == page["Content-Language"]
    return page["Content-Language"]


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("de-AT,de;q=0.9,en;q=0.8", "de"),
        ("pt-PT", "pt"),
        ("pt-BR,pt;q=0.9", "pt"),
        ("es-419", "es"),
        ("it,fr;q=0.5", "fr"),
        ("en-GB,ru;q=0.9", "en"),
        ("ja", "en"),
        ("*", "en"),
        ("", "en"),
        ("../../x;q=;" * 200, "en"),
    ],
)
def test_a_page_follows_the_browser(db, asked, given):
    visitor = browser(asked)
    assert language_of(visitor) == language_of(visitor, "/nowhere") == given
    assert not Player.objects.exists()
    visitor.create()
    assert language_of(visitor) == Player.objects.get().language == given


def test_a_choice_stands_until_it_is_taken_back(db):
    player = browser("de")
    reads(player, "ru")
    assert language_of(player) == language_of(player, "/offline") == "ru"
    reads(player, "")
    assert language_of(player) == language_of(player, "/offline") == "de"


def test_a_choice_follows_a_guest_to_another_device(ada):
    ada.create()
    phone = linked_to(ada, browser("de"))
    for chosen, given in [("fr", "fr"), ("es", "es"), ("", "de")]:
        reads(ada, chosen)
        assert language_of(phone) == language_of(phone, "/offline") == given


def test_a_choice_goes_into_an_account_that_has_none(ada, ben, eve):
    reads(ada, "fr")
    sign_up(ada, "Ada")
    sign_in(ben, "Ada")
    reads(eve, "de")
    sign_in(eve, "Ada")
    assert [language_of(one) for one in (ada, ben, eve)] == ["fr"] * 3


def test_the_next_account_on_a_shared_computer_does_not_take_it(ada, ben):
    sign_up(ada, "Ada"), sign_up(ben, "Ben")
    reads(ada, "fr")
    ada.submit("/accounts/logout/", {})
    assert language_of(ada) == "fr"
    sign_in(ada, "Ben")
    assert language_of(ada) == language_of(ben) == "en"


def test_an_outsider_can_choose_and_keeps_it_on_coming_in(settings, ada):
    settings.BY_INVITATION = True
    reads(ada, "es")
    assert language_of(ada) == "es"
    assert not Player.objects.exists()
    come_in(invite(), ada)
    assert language_of(ada) == Player.objects.get().page_language == "es"


def test_a_bad_choice_is_refused_and_a_foreign_way_back_ignored(ada):
    assert ada.submit("/language", {"language": "tlh"}).status_code == 400
    assert ada.submit("/language", {"language": "de", "next": "https://example.com/"}).url == "/"


def way_back_from(page, player):
    """Follows its link to the choice of a language, as a browser would, and chooses."""
    link = re.search(r'href="(/language[^"]*)"', page.text)[1]
    choice = player.get(link, headers={"Referer": page.wsgi_request.build_absolute_uri()})
    way_back = html.unescape(hidden(choice, "next"))
    return player.submit("/language", {"language": "de", "next": way_back}).url


@pytest.mark.parametrize(
    "address",
    [
        "/how-to-play",
        "/leaderboard?rules=colours",
        "/accounts/signup/",
        "/accounts/login/?next=/profile&a=%22b",
        "/link?next=/profile",
    ],
)
def test_choosing_leads_back_to_the_same_page(ada, address):
    assert way_back_from(ada.get(address), ada) == address


def test_choosing_leads_home_from_the_answer_to_a_form(ada):
    assert way_back_from(ada.submit("/new", {"mode": "none"}), ada) == "/"


def test_the_query_of_another_page_is_not_taken_along(ada):
    for came_from in ("http://testserver/about?a=b", "http://[/profile?a=b"):
        choice = ada.get("/language?next=/profile", headers={"Referer": came_from})
        assert hidden(choice, "next") == "/profile"


def test_choosing_does_not_lose_an_invitation(settings, ada):
    settings.BY_INVITATION = True
    page = ada.get(way_back_from(ada.get(invite().path), ada))
    assert said_in("de", "Come in") in page.text


def test_a_choice_can_be_taken_back_with_no_player(ada):
    offer = 'name="language" value=""'
    assert offer not in ada.get("/language").text
    sign_up(ada, "Ada")
    reads(ada, "fr")
    ada.submit("/accounts/logout/", {})
    assert offer in ada.get("/language").text


def test_an_account_that_is_deleted_in_mid_request_is_no_fault(transactional_db, monkeypatch):
    player, player_of = LocalPlayer(), players.player_of
    sign_up(player, "Ada")

    def just_too_late(user):
        User.objects.all().delete()
        return player_of(user)

    monkeypatch.setattr(players, "player_of", just_too_late)
    assert player.get("/api/me").json()["error"]["code"] == "unavailable"


def test_a_translation_that_has_been_taken_away_gives_way_to_the_browsers(db):
    player = browser("de")
    player.create()
    Player.objects.update(page_language="it")
    assert language_of(player) == "de"


def test_the_admin_is_in_english(admin_client):
    admin_client.post("/language", {"language": "ru"})
    assert admin_client.get("/profile")["Content-Language"] == "ru"
    assert not re.search("[а-я]", admin_client.get("/admin/").text)


def test_the_words_and_the_codes_do_not_follow_it(db):
    player = browser("ru")
    view = player.create("solo")
    assert (view["language"], view["length"], view["mode"]) == ("en", 5, "solo")
    refused = player.attempt(view["code"], "guess", word="zzzzz", number=1)
    assert error_of(refused) == "not_a_word"
    assert refused.json()["error"]["message"] == said_in("ru", NOT_A_WORD, language="английский")


def test_a_learner_reads_english_and_guesses_in_german(db):
    learner = browser("de")
    reads(learner, "en")
    code = learner.create("solo", language="de")["code"]
    assert language_of(learner, f"/g/{code}") == "en"
    refused = learner.attempt(code, "guess", word="zzzzz", number=1)
    assert refused.json()["error"]["message"] == NOT_A_WORD % {"language": "German"}


def test_a_guest_who_is_made_by_choosing_one_is_named_in_it(ada):
    reads(ada, "ru")
    assert not ada.me()["name"].isascii()


def test_an_open_page_keeps_its_own(ada):
    reads(ada, "de")
    refused = ada.get("/api/games/AAAAAAAA", headers={"Page-Language": "fr"})
    assert refused.json()["error"]["message"] == said_in("fr", "No game has that code.")
    assert language_of(ada) == "de"


def test_the_words_that_a_player_reads_are_offered(ada):
    reads(ada, "es")
    assert 'name="language" value="es"' in ada.get("/").text


def test_a_page_loads_only_its_own_messages(db):
    for language, expected in [("en", []), ("de", ["de"])]:
        page = Client(headers={"Accept-Language": language}).get("/")
        assert re.findall(r"/messages/(\w+)/", page.text) == expected


def test_two_players_each_get_frames_in_their_own(remote_match):
    code, french, german = remote_match.code, remote_match.first, remote_match.second
    reads(french, "fr")
    as_german = {"Accept-Language": "de-DE"}
    with (
        french.socket(code) as hers,
        french.socket(f"{code}?lang=ru") as her_other_tab,
        german.socket(code, headers=as_german) as his,
    ):
        hers.ask("guess", word="crane", number=1)
        for socket, language in (hers, "fr"), (her_other_tab, "ru"), (his, "de"):
            while not any("crane" in text for text in socket.heard):
                socket.next()
            titles = set(re.findall(r'"title":"([^"]+)"', "".join(socket.heard)))
            assert titles == {said_in(language, "Online duel")}
        refusal = his.ask("guess", word="zzzzz", number=1)["error"]
        assert refusal["message"] == said_in("de", NOT_A_WORD, language="Englisch")
        refusal = hers.ask("guess", word="banjo", number=2)["error"]
        assert refusal["message"] == said_in("fr", "It is not your turn yet.")


def test_a_dismissed_socket_is_told_in_its_own(remote_match):
    player = remote_match.first
    with player.socket(f"{remote_match.code}?lang=de") as socket:
        player.submit("/profile/delete", {"name": player.me()["name"]})
        said = socket.until("error")["error"]["message"]
    assert said == said_in("de", "This browser no longer holds the seat.")


def test_a_hint_is_worded_for_whoever_reads_it_later(ada):
    code = ada.create("solo", rules="counts")["code"]
    (english,) = ada.do(code, "hint")["hints"]
    reads(ada, "ru")
    (russian,) = ada.view(code)["hints"]
    assert russian["kind"] == english["kind"]
    assert not re.search("[a-z]", russian["text"])


def test_english_words_are_named_to_someone_who_reads_another_language(ada):
    invite = f"/g/{ada.create()['code']}"
    for path in "/", invite:
        assert "inglés" in browser("es").get(path).text.lower()
        assert "English words" not in browser("en").get(path).text
    assert 'class="terms"' in browser("es").get(invite).text
    assert 'class="terms"' not in browser("en").get(invite).text
    assert "bundles/invite.js" in browser("es").get(invite).text
