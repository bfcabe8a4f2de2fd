import re
from itertools import product

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from daily.models import Challenge
from daily.results import everyones_results
from daily.series import SERIES
from solver.rulesets import COUNTS
from tests.support.dailies import MISSES, begin, lose, win
from tests.support.pages import text_of, unfurled
from tests.support.players import LocalPlayer, error_of


def test_one_resumable_attempt_that_never_expires(clock, ada):
    first = ada.post("/api/daily", {"rules": "counts"})
    view = ada.guess(first.json()["code"], MISSES[0])
    again = ada.post("/api/daily", {})
    assert (first.status_code, again.status_code, again.json()) == (201, 200, view)
    assert (view["mode"], view["daily"]["number"], view["expires_at"]) == ("daily", 425, None)
    clock.jump(days=9)
    assert begin(ada, date="2027-03-01")["your_turn"]


@pytest.mark.parametrize(
    ("request_", "code"),
    [
        ({"date": "2027-03-02"}, "no_such_day"),
        ({"date": "9999-12-31"}, "no_such_day"),
        ({"date": "2025-12-31"}, "no_such_day"),
        ({"date": "2027-02-30"}, "bad_request"),
        ({"date": 5}, "bad_request"),
        ({"rules": "chess"}, "bad_request"),
    ],
)
def test_refused_days(clock, ada, request_, code):
    assert error_of(ada.post("/api/daily", request_)) == code
    if "date" in request_:
        assert ada.get(f"/daily/{request_['date']}").status_code == 400
        assert ada.submit("/daily/play", request_).status_code == 400
    assert not Challenge.objects.exists()


def test_nothing_to_come_reaches_a_player_who_has_not_finished(ada, ben):
    code = begin(ada)["code"]
    Challenge.objects.update(word_to_find="kudzu")
    ada.do(code, "leave")
    Challenge.objects.update(players_word="fjord", computer_moves="xylyl zymic fjord")
    code = begin(ben)["code"]
    received = [str(ben.guess(code, MISSES[0]))] + [
        ben.get(path).text for path in ("/", "/daily", f"/g/{code}", "/profile", "/profile/export")
    ]
    assert "xylyl" in received[0]
    assert not [text for text in received if "kudzu" in text or "zymic" in text]
    assert "How everyone did" not in received[2]


def test_the_page_after_playing(clock, ada, ben, eve):
    win(eve, misses=1)
    lose(ben)
    win(LocalPlayer(), misses=2)
    view = win(ada, misses=2)
    page = ada.get("/daily")
    for expected in ("Daily No. 425", "Won in 3", "2nd of 4", "3: 2, you", "1 of 3 days"):
        assert expected in text_of(page)
    assert 'aria-label="1 March, completed"' in page.text
    assert "4th of 4" in text_of(ben.get("/daily"))

    clues = "".join(
        f"{COUNTS.clue(w, view['result']['opponent_secret'])}\ufe0f\u20e3" for w in MISSES[:2]
    )
    shared = re.search(r"(?s)<textarea[^>]*>(.*)</textarea>", page.text)[1]
    assert (
        shared
        == f"The Word Game No. 425: won in 3\n{clues}🏆\nhttp://testserver{view['share']['path']}"
    )


@pytest.mark.parametrize(
    ("rules", "how"),
    [("counts", "gave up"), *product(["counts", "colours"], ["archive", "late", "lost late"])],
)
def test_no_bar_is_marked_for_an_attempt_that_is_not_in_it(clock, ada, ben, eve, rules, how):
    def begin_it(player):
        return begin(player, rules=rules, date="2027-03-01")

    win(ben, begin_it(ben)), lose(eve, begin_it(eve))
    if how != "archive":
        code = begin_it(ada)["code"]
    if how == "gave up":
        ada.do(code, "leave")
    else:
        clock.jump(days=2)
        win(ada, begin(ada, rules=rules, date="2027-03-03"))
        (lose if how == "lost late" else win)(ada, begin_it(ada))
    path = f"/{SERIES[rules].page}/2027-03-01"
    assert 'class="marked"' in ben.get(path).text
    assert "2 finished it on the day" in (page := ada.get(path).text)
    assert ('class="marked"' in page, "chart-key" in page) == (False, False)


def test_the_home_page_says_how_each_daily_stands(clock, ada, ben, eve):
    def states(player):
        return re.findall(r'class="daily-state[^>]*>([^<]*)', player.get("/").text)

    assert states(ada) == ["Not played"] * 2
    duel, puzzle = begin(ada), begin(ada, rules="colours")
    assert states(ada) == ["In progress"] * 2
    win(ada, duel, misses=2)
    win(ada, puzzle, misses=1)
    assert states(ada) == ["Won in 3", "Solved in 2"]
    assert text_of(ada.get("/")).count("Your streak is 1 day ") == 2
    lose(ben)
    lose(ben, begin(ben, rules="colours"))
    assert states(ben) == ["Lost", "Not solved"]
    eve.do(begin(eve)["code"], "leave")
    assert states(eve) == ["Gave up", "Not played"]
    clock.jump(days=1)
    assert states(ada) == ["Not played"] * 2


def test_each_daily_has_a_preview_of_its_own(clock, ada):
    def preview(path):
        return unfurled(ada.get(path))

    previews = [preview(path) for path in ("/", "/daily", "/colours")]
    for part in ("title", "description"):
        assert len({one[part] for one in previews}) == 3
    assert previews[1]["image"] != previews[2]["image"]
    assert "six guesses" in previews[2]["description"]
    for one in previews:
        assert "No." not in one["title"]
        assert ada.get(one["image"])["Content-Type"] == "image/png"
    for page in ("daily", "colours"):
        assert preview(f"/{page}/2027-03-01")["title"].endswith("No. 425")


def test_a_duel_lost_in_the_archive_was_not_given_up(clock, ada, ben):
    link = lose(ada, begin(ada, date="2027-02-01"))["share"]["path"]
    lose(ben, begin(ben, date="2027-02-01"))
    assert "You have played this one too: Lost" in text_of(ben.get(link))
    ben.do(begin(ben)["code"], "leave")
    assert "Gave up" in text_of(ben.get("/daily"))


def test_the_chart_reads_no_attempts(ada):
    win(ada)
    challenge = Challenge.objects.get()
    with CaptureQueriesContext(connection) as queries:
        assert everyones_results(challenge, 1).players == 1
    assert [re.findall(r'(?:FROM|JOIN) "(\w+)"', q["sql"]) for q in queries] == [["daily_tally"]]


def test_a_badge_is_celebrated_once_and_stays_on_the_profile(clock, ada):
    for _ in range(3):
        clock.jump(days=1)
        win(ada)
    assert ["New badge" in ada.get("/daily").text for _ in range(2)] == [True, False]
    assert "Spark 3 days 3 of 7 days to win Flame" in text_of(ada.get("/profile"))


def test_a_badge_that_the_board_has_shown_is_not_celebrated_again(clock, ada, ben):
    for _ in range(3):
        clock.jump(days=1)
        code = win(ada)["code"]
    assert ada.post("/api/badges/seen", {"names": "Spark"}).status_code == 400
    for player, names in ((ben, ["Spark"]), (ada, ["Flame", "Nonesuch"])):
        assert player.post("/api/badges/seen", {"names": names}).json() == {}
        assert ada.view(code)["daily"]["new_badges"] == ["Spark"]
    ada.post("/api/badges/seen", {"names": ["Spark"]})
    assert ada.view(code)["daily"]["new_badges"] == []
    assert "New badge" not in ada.get("/daily").text


def test_staff_see_the_words_only_when_the_day_has_closed(clock, ada, admin_client):
    begin(ada)
    Challenge.objects.update(
        word_to_find="kudzu", players_word="fjord", computer_moves="zymic fjord"
    )
    listing = "/admin/daily/challenge/"
    detail = f"{listing}{Challenge.objects.get().pk}/change/"

    def seen():
        pages = admin_client.get(listing).text + admin_client.get(detail).text
        return [word in pages for word in ("2027", "kudzu", "fjord", "zymic")]

    clock.set("2027-03-02 01:00")
    assert seen() == [True, False, False, False]
    assert admin_client.get(f"{listing}?word_to_find=kudzu").status_code == 400
    clock.jump(seconds=1)
    assert seen() == [True] * 4


def test_the_end_offers_what_is_left_to_play_today(clock, ada):
    def offered(path):
        return re.findall(r"<button[^>]*>((?:Play|Finish) today's \w+)<", ada.get(path).text)

    board = f"/g/{win(ada)['code']}"
    places = [board, "/daily/2027-03-01", "/daily/2027-03-01/onward"]
    assert [offered(path) for path in places] == [["Play today's colours"]] * 3
    puzzle = begin(ada, rules="colours")
    assert offered(board) == ["Finish today's colours"]
    lose(ada, puzzle)
    assert [offered(path) for path in places] == [[]] * 3
    ada.client.cookies["utc_offset"] = 13 * 60  # Where it is the 2nd already.
    assert offered(board) == ["Play today's colours"]
    clock.jump(hours=12)
    assert offered(board) == ["Play today's duel", "Play today's colours"]
