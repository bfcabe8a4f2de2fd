import re
from datetime import date, timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from daily import tasks
from daily.generator import challenge_for
from daily.models import Challenge, Tally
from daily.series import DUEL, PUZZLE
from games.models import Seat
from solver.lexicon import current_lexicon
from solver.word_sets import CLASSIC
from tests.support.accounts import sign_in, sign_up
from tests.support.dailies import MISSES, begin, standing, win
from tests.support.pages import text_of
from tests.support.players import error_of


def puzzle(player, **request):
    return begin(player, rules="colours", **request)


def miss(player, code, count):
    return [player.guess(code, word) for word in MISSES[:count]][-1]


def figures(player):
    """(played, win rate, streak, best streak). The page leaves out any that is 0."""
    shown = dict(re.findall(r"<dt>(.*?)</dt><dd>(\d+)", player.get("/colours").text))
    return tuple(int(shown.get(name, 0)) for name in ("Played", "% won", "Streak", "Best streak"))


def test_six_guesses_and_the_answer_only_at_the_end(clock, ada):
    Challenge.objects.filter(pk=challenge_for(clock.now.date(), PUZZLE).pk).update(
        word_to_find="kudzu"
    )
    view = puzzle(ada)
    code = view["code"]
    assert (view["opponent"], view["you"]["secret"], view["guess_limit"]) == (None, None, 6)
    assert ada.refused(code, "guess", word="zzzzz", number=1) == "not_a_word"
    received = [
        str(miss(ada, code, 5)),
        *(ada.get(p).text for p in ("/", "/colours", f"/g/{code}")),
    ]
    assert not [text for text in received if "kudzu" in text]
    view = ada.guess(code, "dusky")
    assert view["you"]["guesses"][-1]["clue"] == "yg-y-"
    result = view["result"]
    assert (result["winner"], result["reason"], result["opponent_secret"]) == (
        None,
        "out_of_guesses",
        "kudzu",
    )
    assert "Daily Colours No. 425 X/6\n" in ada.get("/colours").text
    assert ada.get(f"/api/games/{code}/review").json()["opponent"] is None
    assert ada.get(f"/g/{code}/review").status_code == 200


@pytest.mark.parametrize(
    ("now", "day", "outcome"),
    [
        ("09:59", "03-02", "refused"),
        ("10:00", "03-02", "today"),
        ("10:00", "03-03", "refused"),
        ("11:59", "02-28", "today"),
        ("12:00", "02-28", "archive"),
    ],
)
def test_today_is_a_date_that_is_today_somewhere(clock, ada, now, day, outcome):
    clock.set(f"2027-03-01 {now}")
    response = ada.post("/api/daily", {"rules": "colours", "date": f"2027-{day}"})
    if outcome == "refused":
        assert error_of(response) == "no_such_day"
    else:
        assert win(ada, response.json())["daily"]["completed"] is (outcome == "today")


def test_yesterday_from_the_archive_does_not_count_though_it_is_today_elsewhere(clock, ada):
    clock.set("2027-03-01 08:00")
    code = ada.submit("/colours/play", {"date": "2027-02-28"}).url[3:11]
    assert ada.view(code)["daily"]["counts_until"] is None


@pytest.mark.parametrize("offset", ["", "east", "99999999999", "-9999", "1e3"])
def test_a_nonsense_time_zone_is_held_to_the_earths(clock, ada, offset):
    ada.client.cookies["utc_offset"] = offset
    assert re.search("Daily Colours No. 42[56]", ada.get("/colours").text)


def test_its_own_streak_of_solved_days_and_no_karma(clock, ada):
    for misses in (2, 0, 2):
        view = win(ada, puzzle(ada), misses)
        clock.jump(days=1)
    assert (view["daily"]["streak"], figures(ada), standing(ada)) == (3, (3, 100, 3, 3), (0, [], 0))
    assert "1: 1 1 1 2: 0 2 3: 2" in text_of(ada.get("/profile"))
    miss(ada, puzzle(ada)["code"], 6)
    assert figures(ada) == (4, 75, 0, 3)


def test_the_grid_has_a_square_for_each_tile_and_no_letters(clock, ada):
    Challenge.objects.filter(pk=challenge_for(clock.now.date(), PUZZLE).pk).update(
        word_to_find="apple"
    )
    view = puzzle(ada, hard=True)
    ada.guess(view["code"], "paper")
    assert ada.refused(view["code"], "guess", word="happy", number=2) == "ignores_clue"
    link = "http://testserver" + win(ada, view)["share"]["path"]
    grid = re.search(r"(?s)<textarea[^>]*>(.*)</textarea>", ada.get("/colours").text)[1]
    assert grid == f"Daily Colours No. 425 2/6, hard mode\n🟨🟨🟩🟨⬜\n🟩🟩🟩🟩🟩\n{link}"


def test_beat_works_far_enough_ahead_for_the_first_time_zone(clock, db):
    clock.set("2027-03-01 00:00")
    tasks.prepare()
    assert Challenge.objects.filter(rules="colours", date="2027-03-02").exists()


@pytest.mark.parametrize(("first", "second"), [(DUEL, PUZZLE), (PUZZLE, DUEL)])
def test_neither_daily_takes_a_nearby_word_of_the_other(db, retire, first, second):
    # With few words to choose from, a clash would be all but certain.
    retire(*current_lexicon(CLASSIC).everyday[60:])
    days = [date(2027, 3, 1) + timedelta(days=n) for n in range(10)]
    made = [[challenge_for(day, series) for day in days] for series in (first, second)]
    one, other = ({w for c in some for w in (c.word_to_find, c.players_word) if w} for some in made)
    assert not one & other


def test_practice_is_endless_and_counts_for_nothing(ada):
    code = ada.create("solo", hard=True)["code"]
    assert ada.guess(code, Seat.objects.get(index=1).secret)["result"]["score"] == 1
    again = ada.view(ada.do(code, "rematch")["rematch"]["code"])
    assert (again["rules"], again["hard"], again["your_turn"]) == ("colours", True, True)
    assert ("Colours practice" in ada.get("/").text, figures(ada)) == (True, (0, 0, 0, 0))
    for body in ({"mode": "solo", "rules": "chess"}, {"mode": "online", "hard": True}):
        assert error_of(ada.post("/api/games", body)) == "bad_request"


def test_a_guests_win_does_not_undo_the_accounts_loss(clock, ada, ben):
    sign_up(ada, "Ada")
    miss(ada, puzzle(ada)["code"], 6)
    win(ben, puzzle(ben))
    sign_in(ben, "Ada")
    assert (figures(ada), "That one got away" in ada.get("/colours").text) == (
        (1, 0, 0, 0),
        True,
    )


def test_a_guests_finished_puzzle_stays_over_the_accounts_unfinished_one(clock, ada, ben):
    sign_up(ada, "Ada")
    miss(ada, puzzle(ada)["code"], 2)
    win(ben, puzzle(ben))
    sign_in(ben, "Ada")
    assert figures(ada) == (1, 100, 1, 1)


def test_a_puzzle_that_is_tried_and_left_to_close_is_lost(clock, ada):
    win(ada, puzzle(ada))
    clock.jump(days=1)
    view = miss(ada, puzzle(ada)["code"], 5)
    clock.set("2027-03-03 13:00:00")
    assert figures(ada) == (1, 100, 1, 1)
    clock.jump(seconds=1)
    assert figures(ada) == (2, 50, 0, 1)
    assert "goes down as a loss" in ada.get("/colours/2027-03-02").text
    assert win(ada, view)["daily"]["missed"]
    assert figures(ada) == (2, 50, 0, 1)


def test_a_puzzle_that_was_only_opened_in_time_is_not_played(clock, ada):
    code = puzzle(ada)["code"]
    clock.jump(days=2)
    assert figures(ada) == (0, 0, 0, 0)
    assert not miss(ada, code, 6)["daily"]["missed"]
    assert figures(ada) == (0, 0, 0, 0)


@pytest.mark.parametrize(("guesses", "played"), [(5, 1), (0, 0)])
def test_solving_it_signed_out_does_not_undo_a_puzzle_left_to_close(
    clock, ada, ben, guesses, played
):
    sign_up(ada, "Ada")
    code = puzzle(ada)["code"]
    for word in MISSES[:guesses]:
        ada.guess(code, word)
    clock.jump(days=2)
    win(ben, puzzle(ben, date="2027-03-01"))
    sign_in(ben, "Ada")
    assert figures(ada) == (played, 0, 0, 0)


def test_the_calendar_tells_a_counted_loss_from_a_game_that_did_not_count(clock, ada):
    win(ada, puzzle(ada))
    for guesses in (6, 5):
        clock.jump(days=1)
        miss(ada, puzzle(ada)["code"], guesses)
    clock.jump(days=4)
    miss(ada, puzzle(ada, date="2027-03-04")["code"], 6)
    miss(ada, puzzle(ada)["code"], 1)
    states = re.findall(r'data-state="(\w+)"', ada.get("/colours").text)
    assert states == ["completed", "lost", "lost", "played", "open", "open", "begun"]


def test_tomorrows_page_waits_for_the_players_own_midnight(clock, ada):
    assert ada.get("/colours/2027-03-02").status_code == 400


@pytest.mark.parametrize(("offset", "midnight"), [(330, "03-01 18:30"), (-480, "03-02 08:00")])
def test_it_turns_over_at_local_midnight_and_counts_until_then(clock, ada, offset, midnight):
    ada.client.cookies["utc_offset"] = str(offset)

    def play_today():
        view = win(ada, ada.view(ada.submit("/colours/play", {}).url.rpartition("/")[2]))
        return view["daily"]["date"], view["daily"]["completed"]

    clock.set(f"2027-{midnight}")
    clock.jump(seconds=-1)
    assert play_today() == ("2027-03-01", True)
    clock.jump(seconds=1)
    assert play_today() == ("2027-03-02", True)


def test_a_date_has_one_everyday_word_for_everyone(clock, ada, ben):
    early = puzzle(ada, date="2027-03-02")
    clock.jump(days=1)
    late = puzzle(ben)
    (word,) = {
        player.do(view["code"], "leave")["result"]["opponent_secret"]
        for player, view in ((ada, early), (ben, late))
    }
    assert word in current_lexicon(CLASSIC).everyday


def test_the_page_compares_a_result_with_everyones(clock, ada, ben, eve):
    win(ada, puzzle(ada), misses=2)
    assert miss(ben, puzzle(ben)["code"], 6)["daily"]["missed"]
    assert "How everyone did" not in eve.get("/colours").text
    eve.do(puzzle(eve)["code"], "leave")
    page = text_of(ada.get("/colours"))
    for expected in ("1st of 3 so far", "3: 1, you", "6: 0 6 Lost: 2"):
        assert expected in page
    assert "2nd of 3" in text_of(ben.get("/colours"))


def test_losses_from_before_the_comparison_are_added_to_it(clock, ada, ben, eve):
    win(ada, puzzle(ada))
    ben.do(puzzle(ben)["code"], "leave")
    ben.do(puzzle(ben, date="2027-02-01")["code"], "leave")
    ben.do(begin(ben)["code"], "leave")
    puzzle(eve)
    tallies = Tally.objects.order_by("score").values_list("challenge", "score", "players")
    expected = list(tallies)
    Tally.objects.filter(score=Tally.LOST).delete()
    import_module("daily.migrations.0003_tally_lost_puzzles").tally_losses(
        apps, connection.schema_editor()
    )
    assert list(tallies.all()) == expected


def test_the_data_download_tells_the_dailies_apart(clock, ada):
    codes = puzzle(ada, date="2027-02-01")["code"], win(ada)["code"]
    assert ada.get("/profile/export").json()["dailies"] == [
        {
            "date": "2027-02-01",
            "rules": "colours",
            "language": "en",
            "game": codes[0],
            "completed": False,
            "archive": True,
        },
        {
            "date": "2027-03-01",
            "rules": "counts",
            "language": "en",
            "game": codes[1],
            "completed": True,
            "archive": False,
        },
    ]
