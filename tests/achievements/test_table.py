"""Each achievement is earned by what it says, and not by a near miss."""

import pytest
from django.template.loader import render_to_string

from achievements.models import Step
from achievements.table import ACHIEVEMENTS
from games.models import Game, Seat
from solver.lexicon import current_lexicon
from solver.word_sets import CLASSIC
from tests.support import dailies, endings
from tests.support.achievements import announced, begun, deal, earned, find
from tests.support.games import win_in
from tests.support.groups import Race
from tests.support.players import MISSES, LocalPlayer
from tests.support.server import ROOT


def test_every_row_has_its_own_key_and_name_a_picture_and_a_line_in_the_manual():
    icons = render_to_string("achievements/icons.html")
    manual = (ROOT / "docs/playing.md").read_text("utf-8")
    assert len({one.key for one in ACHIEVEMENTS}) == len(ACHIEVEMENTS)
    assert len({one.name for one in ACHIEVEMENTS}) == len(ACHIEVEMENTS)
    for one in ACHIEVEMENTS:
        assert f'id="a-{one.icon}"' in icons
        assert f"| {one.name} | `{one.key}` |" in manual
        assert len(one.key) <= Step._meta.get_field("key").max_length


def daily(player, rules="counts", misses=0, **options):
    return dailies.win(player, dailies.begin(player, rules=rules, **options), misses)


ZEROS = ["banjo", "moist", "vivid"]


@pytest.mark.parametrize(
    ("key", "near_miss", "enough"),
    [
        ("three_zeros", (ZEROS[:2], {}), (ZEROS, {})),
        ("three_zeros", (ZEROS, {"rules": "colours"}), (ZEROS, {})),
        ("all_proven", (["heard"], {"word": "heart"}), (["earth"], {"word": "heart"})),
        ("level_2", ([], {"mode": "computer", "level": 1}), ([], {"mode": "computer", "level": 2})),
        ("level_3", ([], {"mode": "computer", "level": 2}), ([], {"mode": "computer", "level": 3})),
        (
            "under_par",
            (MISSES[:3], {"mode": "computer", "par": 8}),
            (MISSES[:2], {"mode": "computer", "par": 8}),
        ),
    ],
)
def test_one_practice_game(ada, key, near_miss, enough):
    views = [find(ada, *misses, **options) for misses, options in (near_miss, enough, enough)]
    assert [key in announced(view) for view in views] == [False, True, False]


def test_a_loser_earns_what_needs_no_win(ada, ben):
    code = endings.begin(ada, ben)
    for mine, theirs in zip(ZEROS, ["stare", "crane", "plumb"], strict=True):
        ada.guess(code, mine)
        ben.guess(code, theirs)
    assert earned(ada).keys() == {"three_zeros", "first_online"}
    assert earned(ben).keys() == {"first_word", "first_online"}


def test_losing_to_the_computer_or_a_hard_puzzle_is_no_step(clock, ada):
    code = deal(ada, "computer", level=3)
    dailies.lose(ada, ada.view(code))
    code = dailies.begin(ada, rules="colours", hard=True)["code"]
    Game.objects.filter(code=code).update(guess_limit=1)
    assert ada.guess(code, dailies.MISSES[0])["result"]
    assert begun(ada) <= {"three_zeros"}


def test_a_close_win_goes_by_the_opponents_last_clue(ada, ben):
    for replies, is_close in ((["plump", "moist"], False), (["moist", "plump"], True)):
        code = endings.begin(ada, ben)
        for mine, theirs in zip(MISSES, replies, strict=False):
            ada.guess(code, mine)
            ben.guess(code, theirs)
        assert ("close_win" in announced(ada.guess(code, "clerk"))) == is_close


def test_slow_and_timed_games(ada, ben):
    ada.guess(endings.begin(ada, ben, days=3), "clerk")
    ada.guess(endings.begin(ada, ben, clock={"seconds": 600}), "clerk")
    assert earned(ada).keys() == {"first_word", "first_online", "slow_game", "timed_win"}
    assert earned(ben).keys() == {"first_online", "slow_game"}


def test_one_friend_cannot_be_farmed(ada, ben):
    for _ in range(5):
        win_in(1, ada, ben)
    assert earned(ada).keys() == {"first_word", "first_online"}
    views = [ada.view(win_in(1, ada, LocalPlayer())) for _ in range(4)]
    assert [announced(view) for view in views] == [set(), set(), set(), {"five_opponents"}]


def test_quick_finds_add_up(ada):
    views = [find(ada, *MISSES[:misses]) for misses in (5, 6, 0, 0)]
    assert ["three_in_six" in announced(view) for view in views] == [False, False, False, True]


def test_a_race_is_a_way_to_play(ada, ben):
    find(ada), find(ada, mode="computer"), win_in(1, ada, ben)
    assert "four_ways" not in earned(ada)
    race = Race(ada, ben)
    race.do(ada, "start")
    word = Game.objects.get(code=race.board(ada)).seats.get(index=1).secret
    assert "four_ways" in announced(race.play(ada, word))


def test_initials_must_differ(ada):
    words = list({word[0]: word for word in current_lexicon(CLASSIC).everyday}.values())[:20]
    views = [find(ada, word=word) for word in [words[0], *words]]
    assert ["twenty_initials" in announced(view) for view in views] == [False] * 20 + [True]


@pytest.mark.parametrize(
    ("rules", "key", "most"),
    [("counts", "daily_duel_in_eight", 8), ("colours", "colours_in_three", 3)],
)
def test_a_quick_daily(clock, ada, ben, rules, key, most):
    assert key not in announced(daily(ada, rules, misses=most))
    assert key in announced(daily(ben, rules, misses=most - 1))


@pytest.mark.parametrize(
    ("rules", "others"),
    [
        ("counts", {"colours_in_three"}),
        ("colours", {"daily_duel_in_eight", "twenty_daily_duels", "three_in_six"}),
    ],
)
def test_one_daily_is_no_step_toward_the_others(clock, ada, rules, others):
    daily(ada, rules)
    assert not begun(ada) & others


def test_dailies_give_later_days_a_reason(clock, ada):
    days = {}
    for day in range(1, 22):
        # The first Wednesday is lost, and the first puzzle is not hard.
        views = [dailies.lose(ada) if day == 3 else daily(ada)]
        if day in {1, 2, 4, 5, 6, 7}:
            views.append(daily(ada, "colours", hard=day > 1))
        days |= {key: day for view in views for key in announced(view)}
        clock.jump(days=1)
    expected = {"both_dailies": 1, "three_days": 4, "hard_colours": 7, "every_weekday": 10}
    assert days.items() >= (expected | {"twenty_daily_duels": 21}).items()


@pytest.mark.parametrize("rules", ["counts", "colours"])
def test_a_past_daily_is_only_a_word_found(clock, ada, ben, rules):
    for day in ("2027-02-01", "2027-02-02", "2027-02-03"):
        daily(ada, rules, date=day)
    late = dailies.begin(ben, rules=rules)
    clock.jump(days=3)
    dailies.win(ben, late)
    assert earned(ada).keys() == earned(ben).keys() == {"first_word"}


def test_short_words_earn_no_feat(ada, ben):
    for _ in range(3):
        find(ada, "jig", "mow", "sub", "act", word="cat", length=3)
    assert earned(ada).keys() == {"first_word"}
    code = ada.create("computer", level=3, length=4)["code"]
    Seat.objects.filter(game__code=code, index=1).update(secret="lamp")
    ada.lock(code, "fish")
    assert announced(ada.guess(code, "lamp")) == {"level_2"}
    code = endings.begin(ada, ben, ("fish", "lamp"), length=4)
    ada.guess(code, "bird"), ben.guess(code, "dish")
    assert announced(ada.guess(code, "lamp")) == {"first_online"}


def test_feats_are_earned_in_another_alphabet(ada):
    view = find(ada, "пульт", "фильм", "туфли", "сосна", word="насос", language="ru")
    assert announced(view) == {"first_word", "three_zeros", "all_proven", "under_par"}


@pytest.mark.parametrize(("reply", "is_close"), [("planes", True), ("plains", False)])
def test_a_close_win_goes_by_the_length_of_the_words(ada, ben, reply, is_close):
    code = endings.begin(ada, ben, ("planet", "monkey"), length=6)
    ada.guess(code, "garden")
    ben.guess(code, reply)
    assert ("close_win" in announced(ada.guess(code, "monkey"))) == is_close
