import re

from accounts.models import Player
from games.models import Game, Seat
from games.room import par
from games.stats.records import recent_opponents, rivalries
from solver.par import Performance
from solver.word_sets import CLASSIC
from tests.support.accounts import sign_up
from tests.support.achievements import find
from tests.support.endings import begin, draw, reach_the_last_guess, run_out_of_time
from tests.support.games import win_in
from tests.support.pages import text_of
from tests.support.players import LocalPlayer, Match


def results_listed(player):
    """The oldest first, each with the marks that follow its date."""
    history = text_of(player.get("/profile")).partition("Online games")[2]
    pattern = r"\d{4} ((?:· [\w ]+? )*(?:Won|Drew|Lost)(?: in \d| on time| by forfeit)?)"
    return re.findall(pattern, history)[::-1]


def test_each_ending_is_counted_and_listed_for_both_players(ada, ben):
    sign_up(ada, "Ada")
    sign_up(ben, "Ben")
    run_out_of_time(begin(ada, ben, clock="brisk"), ben)
    run_out_of_time(reach_the_last_guess(ada, ben, clock="brisk"), ada)
    Game.objects.filter(code=draw(ada, ben, rated=True)).update(strangers=True)
    ben.do(reach_the_last_guess(ada, ben), "leave")
    ada.do(reach_the_last_guess(ada, ben), "leave")
    ben.guess(reach_the_last_guess(ada, ben), "crane")

    figures = ("wins", "draws", "losses", "played")
    assert [[me[name] for name in figures] for me in (ada.me(), ben.me())] == [
        [3, 1, 2, 6],
        [2, 1, 3, 6],
    ]
    assert list(zip(results_listed(ada), results_listed(ben), strict=True)) == [
        ("Lost on time", "Won on time"),
        ("Won in 2", "Lost on time"),
        ("· Quick match · Rated Drew in 2",) * 2,
        ("Won in 2", "Lost"),
        ("Lost", "Won by forfeit"),
        ("Won in 2", "Lost"),
    ]
    page = text_of(ben.get("/profile"))
    # Ben's only score is from the draw.
    for expected in ("Wins 2 Draw 1 Losses 3", "Ada Won 2 · drew 1 · lost 3", "Best 2"):
        assert expected in page
    assert rivalries(Player.objects.get(user__username="Ada"))[0].draws == 1


def test_a_draw_with_the_computer_is_neither_a_win_nor_a_loss(ada, monkeypatch):
    monkeypatch.setattr("games.commands.play.next_guess", lambda *args, **kwargs: "plumb")
    code = ada.create("computer", par="auto", equal_turns=True)["code"]
    Seat.objects.filter(index=1).update(secret="clerk")
    ada.lock(code, "plumb")
    assert ada.guess(code, "clerk")["result"]["reason"] == "draw"
    page = ada.get("/profile")
    assert ("Drew in 1" in page.text, "data-lost" in page.text) == (True, False)
    monkeypatch.setattr(par, "par_after", lambda performances, pars: performances)
    assert par.even_par(Player.objects.get(), CLASSIC) == [Performance(1, True, 17, drawn=True)]


def test_recent_opponents_are_the_latest_four_who_are_not_blocked(clock, ada):
    sign_up(ada, "Ada")
    others = {name: LocalPlayer() for name in ("Ben", "Cat", "Dev", "Eve", "Fay", "Gus")}
    for name, other in others.items():
        sign_up(other, name)
    for name in (*others, "Ben", "Fay"):
        clock.jump(minutes=1)
        (match := Match(ada, others[name])).finish()
    ada.do(match.code, "block")
    Match(ada, others["Cat"])
    listed = recent_opponents(Player.objects.get(user__username="Ada"))
    assert [opponent.name for opponent in listed] == ["Ben", "Gus", "Eve", "Dev"]


def test_scores_skill_and_practice_are_kept_apart_by_word_set(ada, ben):
    win_in(3, ada, ben)
    ada.guess(begin(ada, ben, ("gato", "casa"), language="es", length=4), "casa")
    practice = find(ada, word="cat", length=3)["code"]
    ada.submit("/profile/skill", {})

    page = ada.get("/profile")
    for expected in (
        "English, five letters Best 3",
        "Spanish, four letters Best 1",
        "Spanish, four letters · With counts: latest 100",
        "Three letters · With counts: latest 100",
    ):
        assert expected in text_of(page)
    assert set(re.findall(r'data-words="(.*?)"', page.text)) == {"en-5", "en-3"}
    outcome = ada.get("/api/practice").json()["games"][practice]
    assert (outcome["language"], outcome["length"], outcome["score"]) == ("en", 3, 1)
