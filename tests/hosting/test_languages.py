"""The languages that a site offers. The clock starts at noon UTC on 1 March, which is No. 425."""

import re
from io import StringIO

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command

from accounts.models import Player
from config.environment import language_codes
from daily.models import Challenge
from daily.tasks import prepare
from games.models import Game, Seat
from ladder.models import Seek
from ladder.pairing import pair_everyone
from ladder.slow_seeks import pair_left_over
from lists.models import WordList
from sharing.links import path_of
from solver.word_sets import languages
from tests.support.dailies import begin, choose_language, win, win_in
from tests.support.groups import Club, Quiz, Race
from tests.support.players import Match, error_of

pytestmark = pytest.mark.usefixtures("clock")

FORMS = ["/words", "/challenge", "/quick", "/club/new", "/race/new", "/quiz/new", "/list/new"]
ROUTES = {
    "/api/games": {"mode": "solo"},
    "/api/daily": {},
    "/api/seek": {},
    "/api/clubs": {"name": "Club", "nickname": "Ada"},
    "/api/races": {"nickname": "Ada"},
    "/api/quizzes": {"nickname": "Ada", "words": [{"word": "piano"}]},
}
FRENCH = ("pomme", "livre")


@pytest.fixture
def offer(settings):
    return lambda *codes: setattr(settings, "WORD_LANGUAGES", list(codes))


def named_in(page):
    """The languages that the page's forms can send, in order."""
    assert page.status_code == 200
    found = re.findall(r'name="language" value="(\w+)"|<option value="(\w+)" lang=', page.text)
    return list(dict.fromkeys(field or option for field, option in found))


def started_by(player, path, **form):
    return player.view(player.submit(path, form).url.removeprefix("/g/").partition("?")[0])


@pytest.mark.parametrize(
    ("typed", "read"),
    [("es, EN", "es en"), ("pt-BR;pt_PT es-419", "pt es"), (" ", " ".join(languages()))],
)
def test_the_setting_is_read_as_people_type_it(monkeypatch, typed, read):
    monkeypatch.setenv("CODES", typed)
    assert language_codes("CODES", languages()) == read.split()


@pytest.mark.parametrize("typed", ["spanish", "es-en", "it-it"])
def test_a_bad_setting_is_named_with_the_choices(monkeypatch, typed):
    monkeypatch.setenv("CODES", typed)
    with pytest.raises(ImproperlyConfigured, match=r"CODES may list en, .* but not"):
        language_codes("CODES", languages())


@pytest.mark.parametrize(("codes", "assumed"), [(["es", "en"], "en"), (["es", "de"], "es")])
def test_the_api_has_english_if_it_can_and_refuses_what_is_not_offered(offer, ada, codes, assumed):
    offer(*codes)
    for path, body in ROUTES.items():
        assert ada.post(path, body).json()["language"] == assumed
    refused = [ada.post(path, body | {"language": "fr"}) for path, body in ROUTES.items()]
    refused += [ada.post("/api/lists/read", {"text": "chat", "language": "fr"})]
    for reply in [*refused, ada.get("/api/words/random?language=fr")]:
        assert reply.status_code == 400
        assert reply.json()["error"]["message"] == f"`language` must be one of: {', '.join(codes)}."
    assert ada.get("/daily/2027-02-01").context["series"].language == assumed


@pytest.mark.parametrize(("codes", "streak"), [(["es", "en"], 0), (["es", "de"], 1)])
def test_the_apis_streak_is_in_the_language_of_its_daily(offer, ada, codes, streak):
    offer(*codes)
    win_in("es", ada)
    assert (ada.me()["streak"], ada.me()["best_streak"]) == (streak, streak)


def test_pages_have_the_sites_own_unlabelled_and_list_the_rest_in_order(offer, ada):
    offer("es", "ru", "en")
    for path in FORMS:
        page = ada.get(path)
        assert named_in(page) == ["es", "ru", "en"]
        assert re.findall(r'value="([a-z]{2})"[^>]* (?:selected|checked)', page.text) == ["es"]
    for path in ("/", "/daily", "/colours"):
        assert named_in(ada.get(path, headers={"Accept-Language": "fr, es, en"})) == ["es"]
    assert ada.get("/", headers={"Accept-Language": "en"}).context["offered_language"].code == "en"
    for mode in ("online", "computer", "solo", "local"):
        assert started_by(ada, "/new", mode=mode)["language"] == "es"
    assert " No. 425: won" in win_in("es", ada)["daily"]["share"]
    assert " No. 425 (English): won" in win(ada)["daily"]["share"]
    assert ada.get("/daily").context["standing"].streak == 1


def test_one_language_has_no_picker_and_a_choice_outlasts_its_withdrawal(offer, ada):
    choose_language(ada, "fr")
    offer("es")
    for path in FORMS:
        page = ada.get(path)
        assert set(named_in(page)) <= {"es"}
        assert not re.search(r'(<select|"radio") name="language"', page.text)
    assert named_in(ada.get("/?language=fr")) == ["es"]
    ada.submit("/words", {"length": 4})
    view = started_by(ada, "/new", mode="solo")
    assert (view["language"], view["length"]) == ("es", 4)
    assert Player.objects.get().word_language == "fr"
    lesson = started_by(ada, "/learn")
    assert ada.guess(lesson["code"], "fruta")["status"] == "finished"


def test_only_what_is_offered_is_prepared(offer, db):
    offer("es")
    call_command("daily", stdout=StringIO())
    prepare()
    assert set(Challenge.objects.values_list("language", flat=True)) == {"es"}
    with pytest.raises(CommandError, match="--language"):
        call_command("daily", "--language", "en")


def test_a_withdrawn_duel_is_finished_and_leads_to_nothing_new(offer, ada, ben):
    waiting = ada.create(language="fr")["code"]
    match = Match(ada, ben, FRENCH, language="fr")
    offer("es")
    ada.lock(waiting, ben.get(f"/api/words/random?game={waiting}").json()["word"])
    assert ada.get(f"/g/{waiting}").context["choices"] is None
    match.finish()
    before = Game.objects.count()
    for player in (ada, ben):
        assert not {"rematch", "keep_solving"} & {*player.view(match.code)["can"]}
        for command in ("rematch", "keep_solving"):
            assert player.refused(match.code, command) == "not_available"
        retry = player.post(f"/api/games/{match.code}/retry", {"guess": 1})
        assert error_of(retry) == "not_available"
        for path in (f"/g/{match.code}/review", path_of(match.code, 0), "/profile"):
            assert named_in(player.get(path)) == []
    assert Game.objects.count() == before


def test_a_rematch_that_was_offered_can_still_be_accepted(offer, ada, ben):
    match = Match(ada, ben, FRENCH, language="fr")
    match.finish()
    code = ada.do(match.code, "rematch")["rematch"]["code"]
    offer("es")
    assert ben.do(match.code, "rematch")["rematch"]["code"] == code


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_withdrawn_daily_is_finished_and_kept_but_not_begun(offer, ada, ben, language):
    view = begin(ada, language=language)
    offer("es")
    assert "Carry on" in ada.get(f"/daily?language={language}").text
    assert started_by(ada, "/daily/play", language=language)["code"] == view["code"]
    assert win(ada, view)["daily"]["streak"] == ada.me()["streaks"][language] == 1
    board = ada.get(f"/g/{view['code']}").text
    day = ada.get(re.search(r'id="compare" href="([^"]+)"', board)[1])
    assert day.context["attempt"].game.code == view["code"]
    others = [f"/colours?language={language}", path_of(view["code"], 0)]
    for text in (board, day.text, *(ben.get(path).text for path in others)):
        assert not re.search(r'action="/(daily/play|colours/play|new)"', text)
    assert ben.submit("/daily/play", {"language": language}).status_code == 409
    assert Game.objects.count() == 1


def test_withdrawn_seeks_are_not_shown_or_paired(offer, ada, ben):
    ada.post("/api/seek", {"language": "fr", "days": 3})
    ada.post("/api/seek", {"language": "fr"})
    ben.post("/api/seek", {"language": "de"})
    Seek.objects.update(language="fr")
    offer("es")
    pair_everyone(), pair_left_over()
    for player in (ada, ben):
        reply = player.get("/api/seek").json()
        assert (reply["status"], reply["language"]) == ("idle", "es")
        assert not {"other_languages", "slow_offers", "slow_seeks"} & reply.keys()
    assert "Slow game" not in ada.get("/").text
    assert not Game.objects.exists()


def test_a_withdrawn_race_finishes_its_list_and_a_quiz_its_words(offer, ada, ben, eve):
    words = [{"word": word} for word in FRENCH]
    race = Race(ada, ben, eve, language="fr", words=words)
    quiz = Quiz(ada, ben, words=FRENCH, language="fr")
    offer("es")
    for action, is_last in (("start", False), ("next", True)):
        assert race.do(ada, action)["closed"] is False
        assert race.do(ada, "end")["closed"] is is_last
    assert race.refused(ada, "next") == "expired"
    code = quiz.do(ben, "next")["game"]
    assert ben.guess(code, Seat.objects.get(game__code=code, index=1).secret)["result"]["score"]
    assert named_in(ben.get(f"/quiz/new?back={quiz.code}")) == ["es"]


def test_a_withdrawn_club_opens_and_races_in_the_sites_own(offer, ada, ben):
    club = Club(ada, ben, language="fr")
    win_in("fr", ada)
    offer("es")
    page = ben.get(club.page).text
    assert "1 of 2 played" in page
    assert "language=fr" not in page
    assert 'name="member"' not in page
    assert club.refused(ben, "challenge", member=club.id_of(ada)) == "not_available"
    for kind in ("race", "quiz"):
        assert named_in(ben.get(f"/{kind}/new?club={club.code}")) == ["es"]


def test_a_withdrawn_list_is_read_and_edited_but_not_played(offer, ada, ben):
    form = {"text": "pomme", "language": "fr"}
    path = ada.submit("/list/new", form).url
    offer("es")
    assert "?list=" not in ada.get(path).text
    assert named_in(ada.get(f"{path}/edit")) == ["es", "fr"]
    saved = WordList.objects.get()
    ada.submit(f"{path}/edit", form | {"text": "livre", "version": saved.version})
    assert ada.submit("/list/new", form).status_code == 400
    assert ben.submit(path, {"action": "copy"}).status_code == 409
    assert ada.get(f"/race/new?list={saved.code}").status_code == 409
    assert [(one.language, one.entries[0].word) for one in WordList.objects.all()] == [
        ("fr", "livre")
    ]
