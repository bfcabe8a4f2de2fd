"""A quiz's board, and a race's with a set word: what it shows, where it leads and what it hides."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from clubs.models import Round
from games.models import Seat
from tests.support.achievements import begun, earned, forget_everything
from tests.support.groups import Quiz, Race
from tests.support.players import MISSES, LocalPlayer

WORDS = [("cat", "<b>It purrs</b>"), ("zorblax", "")]
# After these, when the secret is ZEEEE.
NO_WORD_FITS = ["geese", "grass", "fuzzy", "munch"]


def test_a_board_has_its_hint_as_text_and_its_place_in_the_quiz(host, ben):
    quiz = Quiz(host, ben, words=WORDS, title="Pets")
    board = quiz.board(ben)
    view, page = ben.view(board), ben.get(f"/g/{board}").text
    place = {"code": quiz.code, "title": "Pets", "number": 1, "words": 2}
    assert view["quiz"] == place | {"closed": False, "more": False}
    assert view["word_hint"] == "<b>It purrs</b>"
    assert "&lt;b&gt;It purrs" in page
    assert "<b>It purrs" not in page
    assert "Word 1 of 2" in page


def test_a_racers_board_has_its_rounds_hint(host, ben, cy):
    race = Race(host, ben, cy, word="clerk")
    Round.objects.update(hint="Keeps records")
    race.do(host, "start")
    assert 'dir="auto">Keeps records<' in ben.get(f"/g/{race.board(ben)}").text


def test_a_result_leads_on_only_while_its_player_has_a_word_left(host, ben, cy):
    quiz = Quiz(host, ben, cy, words=WORDS)
    first = quiz.play(ben, "cat")
    assert first["quiz"]["more"]
    quiz.board(ben)
    assert ben.view(first["code"])["quiz"]["more"]
    assert not quiz.play(ben, "zorblax")["quiz"]["more"]
    assert not ben.view(first["code"])["quiz"]["more"]
    left = quiz.play(cy, "cat")["code"]
    quiz.do(cy, "leave")
    assert not cy.view(left)["quiz"]["more"]


def test_a_move_asks_about_its_quiz_once(host, ben):
    board = Quiz(host, ben, words=WORDS).board(ben)
    with CaptureQueriesContext(connection) as queries:
        ben.do(board, "guess", word="dog", number=1)
    assert sum("clubs_" in query["sql"] for query in queries) == 1


def test_a_board_and_its_spelling_outlast_the_quiz(host, ben):
    quiz = Quiz(host, ben, words=["Zoé"], language="fr")
    board = quiz.play(ben, "zoe")["code"]
    quiz.attempt(host, "delete")
    view = ben.view(board)
    assert (view["quiz"], view["spellings"]) == (None, {"zoe": "zoé"})
    page = ben.get(f"/g/{board}").text
    assert 'id="home"' in page
    assert quiz.page not in page


@pytest.mark.parametrize("ending", ["expired", "cancelled"])
def test_a_board_that_was_not_played_out_keeps_its_word(clock, committing, host, ben, ending):
    quiz = Quiz(host, ben, words=["zorblax"], days=1)
    board = quiz.play(ben, "kitchen")["code"]
    with committing():
        clock.jump(days=1) if ending == "expired" else quiz.do(host, "close")
    refusal = ben.attempt(board, "guess", word="zorblax", number=2).json()["error"]
    assert refusal["code"] == ending
    assert "room" not in refusal["message"]
    assert ben.view(board)["quiz"]["closed"]
    for path in ["/g/{}", "/api/games/{}", "/g/{}/review", "/api/games/{}/review"]:
        assert "zorblax" not in ben.get(path.format(board)).text.lower()
    assert "Back to your game" in ben.get(f"/g/{board}/review").text
    assert ben.post(f"/api/games/{board}/retry", {"guess": 1}).status_code == 409


@pytest.mark.parametrize("kind", [Quiz, Race])
def test_a_board_its_review_and_a_second_try_lead_back_to_the_group(host, ben, cy, kind):
    group = Quiz(host, ben) if kind is Quiz else Race(host, ben, cy, word="clerk")
    if kind is Race:
        group.do(host, "start")
    board = group.play(ben, "clerk", misses=1)["code"]
    again = ben.post(f"/api/games/{board}/retry", {"guess": 2}).json()["code"]
    ben.do(again, "leave")
    for path in [board, f"{board}/review", again, f"{again}/review"]:
        page = ben.get(f"/g/{path}?seeking").text
        assert f'href="{group.page}"' in page
        assert 'href="/"' not in page
        assert "seek-bar" not in page


@pytest.mark.parametrize("rules", ["counts", "colours"])
def test_an_unlisted_word_has_a_review_a_second_try_and_hints(host, ben, rules):
    quiz = Quiz(host, ben, words=["Zéeee"], rules=rules)
    board = quiz.play(ben, *NO_WORD_FITS, "banjo", "zeeee")["code"]
    review = ben.get(f"/api/games/{board}/review").json()["you"]
    assert (review["spelling"], review["unlisted"]) == ("zéeee", True)
    assert "Not graded" in ben.get(f"/g/{board}/review").text

    again = ben.post(f"/api/games/{board}/retry", {"guess": 6}).json()["code"]
    if rules == "counts":
        assert "GEESE" in ben.get(f"/api/games/{again}/why/e").text.upper()
    hints = [ben.do(again, "hint") for _ in range(3)][-1]["hints"]
    assert hints[0]["text"].startswith("We have no word to offer")
    assert ben.guess(again, "zeeee")["spellings"] == {"zeeee": "zéeee"}
    assert "With help" in ben.get(f"/g/{again}/review").text

    afresh = ben.post(f"/api/games/{board}/retry", {"guess": 1}).json()["code"]
    assert ben.refused(afresh, "guess", word="zeeee", number=1) == "not_a_word"
    assert ben.do(afresh, "leave")["spellings"].get("zeeee") is None


def test_trying_a_word_on_another_board_is_refused_as_it_would_be_with_no_quiz(host, ben):
    def refusal(code):
        return ben.attempt(code, "guess", word="xqzzy", number=1).json()

    solo = ben.create("solo")["code"]
    usual = refusal(solo)
    quiz = Quiz(host, ben, words=["qzxxy", "xqzzy"])
    assert refusal(solo) == refusal(quiz.board(ben)) == usual
    assert usual["error"]["code"] == "not_a_word"


def test_the_help_is_the_same_whatever_the_secret(host, ben):
    def help_for(word):
        page = ben.get(f"/g/{Quiz(host, ben, words=[word]).board(ben)}").text
        return page.partition('<dialog id="help"')[2].partition("</dialog>")[0]

    assert "may be a name" in help_for("clerk") == help_for("xqzzy")


@pytest.mark.parametrize("kind", [Quiz, Race])
def test_a_finishers_games_give_the_word_to_nobody_else(host, ben, cy, kind):
    group = Quiz(host, ben, cy) if kind is Quiz else Race(host, ben, cy, word="clerk")
    Round.objects.update(word="zeeee", spelling="zéeee")
    if kind is Race:
        group.do(host, "start")
    theirs = group.play(cy, "crane")["code"]
    done = group.play(ben, *NO_WORD_FITS, "zeeee")
    again = ben.post(f"/api/games/{done['code']}/retry", {"guess": 5}).json()["code"]
    views = [done, ben.guess(again, "zeeee")]

    paths = ["/", "/profile", "/api/me", "/profile/export", "/api/inbox", f"/g/{theirs}"]
    assert all(cy.get(path).status_code == 200 for path in paths)
    paths += [f"/g/{theirs}/review", f"/api/games/{theirs}"]
    for view in views:
        paths += [view["share"]["path"], f"/g/{view['code']}", f"/g/{view['code']}/review"]
        paths += [f"/api/games/{view['code']}", f"/api/games/{view['code']}/review"]
        assert cy.get(f"{view['share']['path']}/picture.png").status_code == 200
    seen = [reader.get(path).text for reader in (cy, LocalPlayer()) for path in paths]
    for text in [*seen, *(view["share"]["text"] for view in views)]:
        assert not any(word in text.lower() for word in ("zeeee", "zéeee", "z\\u00e9eee", "geese"))


def test_a_quiz_and_its_second_tries_count_toward_nothing(host, ben):
    def standing():
        par = ben.create("solo", rules="counts")["par"]
        return par, ben.me(), ben.get("/api/practice").json()["games"]

    before = standing()
    quiz = Quiz(host, ben, words=MISSES[:4], rules="counts")
    for word in MISSES[:4]:
        board = quiz.play(ben, word)["code"]
        again = ben.post(f"/api/games/{board}/retry", {"guess": 1}).json()["code"]
        ben.guess(again, Seat.objects.get(game__code=again, index=1).secret)
    forget_everything()
    assert standing() == before
    assert not Seat.objects.unaided("counts")


def test_a_hosts_own_word_earns_no_feat(host, ben, cy):
    race = Race(host, ben, cy, word="clerk", rules="counts")
    race.do(host, "start")
    race.play(ben, "banjo", "moist", "vivid", "clerk")
    assert set(earned(ben)) == {"first_word"}
    assert begun(ben) == {"first_word", "four_ways"}
