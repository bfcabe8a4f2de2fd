from datetime import timedelta

import pytest

from accounts.models import Player
from clubs import membership, models, rounds
from games.lifecycle import tidy
from games.live import downtime
from games.models import Game
from tests.support.accounts import record
from tests.support.groups import Race
from tests.support.pages import text_of
from tests.support.players import error_of
from tests.support.together import together


def totals(race, player):
    return [(row["nickname"], row["points"]) for row in race.view(player)["members"]]


def test_only_the_host_starts_and_only_with_two_players(clock, ada, ben, eve):
    race = Race(ada)
    assert race.refused(ada, "start") == "not_available"
    waiting = race.do(ben, "join", nickname="Ben")
    assert [waiting[name] for name in ("status", "game", "word")] == ["waiting", None, None]
    assert race.standings(ben, "guesses", "solved", "place")[0] == ("Ada", 0, False, None)
    assert race.refused(ben, "start") == "forbidden"
    assert race.refused(ada, "end") == "not_started"

    started = race.do(ada, "start")
    assert race.do(ada, "start") == started
    assert started["status"] == "playing"
    assert started["game"] != race.board(ben)
    assert error_of(ben.get(f"/api/games/{started['game']}")) == "not_found"
    assert race.refused(ada, "next") == "not_available"
    assert race.refused(ben, "end") == "forbidden"


def test_the_fewest_guesses_wins_however_long_they_take(race, clock, host, ben, cy, eve):
    race.play(ben, "clerk", misses=2)
    assert race.standings(host, "guesses", "solved", "place") == [
        ("Ben", 3, True, 1),
        ("Cy", 0, False, None),
    ]
    clock.run(seconds=50)
    for _ in range(2):  # The first reply may be lost.
        late = eve.submit(race.page, {"action": "join", "nickname": "Eve"})
        assert late.url == f"/g/{race.board(eve)}"
    race.play(eve, "clerk", misses=1)
    assert race.view(host)["status"] == "playing"
    race.play(cy, "clerk", misses=1)

    assert race.standings(host, "place", "points") == [("Cy", 1, 2), ("Eve", 1, 2), ("Ben", 3, 1)]
    view = race.view(host)
    assert (view["status"], view["word"], view["game"]) == ("finished", "clerk", None)
    assert view["standings"][0]["board"] == [
        {"word": "banjo", "clue": 0},
        {"word": "clerk", "clue": 5},
    ]
    assert record(cy) == (0, 0, 0, 0)
    assert cy.refused(race.board(cy), "chat", text="hello") == "not_available"


def test_time_ends_it_for_a_latecomer_too(race, clock, host, ben, eve):
    clock.run(seconds=50)
    board = race.do(eve, "join", nickname="Eve")["game"]
    race.play(ben, "clerk")
    clock.run(seconds=12)
    assert eve.refused(board, "guess", word="clerk", number=1) == "game_over"
    assert race.standings(host, "place") == [("Ben", 1), ("Cy", None), ("Eve", None)]
    result = eve.view(board)["result"]
    assert (result["forfeit"], result["opponent_secret"]) == ("time", "clerk")


def test_an_outage_is_given_back(race, clock, host, ben):
    downtime.beat()
    clock.jump(minutes=10)
    downtime.beat()
    assert race.view(host)["deadline_at"].startswith("2027-03-01T12:11:00")
    assert race.play(ben, "clerk")["result"]["score"] == 1
    for _ in range(31):
        assert race.view(host)["status"] == "playing"
        clock.jump(seconds=2)
        downtime.beat()
    assert race.view(host)["status"] == "finished"


def test_the_next_round_keeps_the_group_and_a_total(race, host, ben, cy):
    race.play(ben, "clerk")
    first = race.board(cy)
    assert race.do(host, "end", round=1)["word"] == "clerk"
    assert cy.refused(first, "guess", word="clerk", number=1) == "game_over"
    assert race.refused(host, "next", word="clerq") == "bad_request"

    second = race.do(host, "next", round=1, word=" PLUMB ")
    assert (second["round"], second["status"], second["word"]) == (2, "playing", None)
    for late in ("next", "end"):
        assert race.do(host, late, round=1) == second
    race.play(cy, "plumb")
    race.play(ben, "plumb", misses=1)
    assert totals(race, ben) == [("Ben", 3), ("Cy", 2), ("Ada", 0)]

    assert race.do(host, "next")["game"] is None, "a host who watched goes on watching"
    race.do(host, "end")
    assert race.do(host, "next", watch=False)["game"]


def test_a_rude_guess_is_masked_on_the_wall(race, host, ben):
    race.play(ben, "bitch")
    assert race.do(host, "end")["standings"][0]["board"] == [{"word": "*****", "clue": 1}]


def test_leaving_gives_no_fresh_board_and_holds_nobody_up(race, committing, host, ben, cy):
    board = race.play(ben, misses=3)["code"]
    with committing():
        race.do(ben, "leave")
    assert race.do(ben, "join", nickname="Ben")["game"] == board
    assert ben.refused(board, "guess", word="clerk", number=4) == "cancelled"
    race.play(cy, "clerk")
    assert race.view(host)["status"] == "finished"


def test_coming_back_after_the_end_changes_no_result(race, host, ben, cy):
    race.play(ben, "clerk")
    race.do(ben, "leave")
    race.play(cy, "clerk", misses=2)
    race.do(ben, "join", nickname="Ben")
    assert race.standings(host, "place") == [("Cy", 1)]


def test_a_round_ends_even_if_its_last_server_died_before_saying_so(race, ben, cy):
    for player, board in [(one, race.board(one)) for one in (ben, cy)]:
        player.guess(board, "clerk")
    assert models.Round.objects.get().status == "playing"
    rounds.close_finished()
    assert models.Round.objects.get().status == "finished"


def test_an_idle_race_closes_and_is_later_deleted_but_its_boards_stay(race, clock, host, ben, eve):
    board = race.play(ben, "clerk")["code"]
    race.do(host, "end")
    assert race.page in ben.get("/").text
    clock.jump(hours=24)
    assert race.refused(host, "next") == race.refused(eve, "join", nickname="Eve") == "expired"
    assert "This race is over" in text_of(eve.get(race.page))
    assert race.page not in ben.get("/").text
    clock.jump(days=30)
    tidy()
    assert not models.Group.objects.exists()
    assert ben.view(board)["result"]["score"] == 1


@pytest.mark.django_db(transaction=True)
def test_a_last_guess_a_latecomer_and_the_hosts_end_at_once(host, ben, cy, eve):
    race = Race(host, ben, cy, word="clerk")
    race.do(host, "start")
    race.play(ben, "clerk")
    board = race.board(cy)
    replies = together(
        lambda: cy.attempt(board, "guess", word="clerk", number=1),
        lambda: race.attempt(eve, "join", nickname="Eve"),
        lambda: race.attempt(host, "end"),
    )
    assert [reply.status_code for reply in replies[1:]] == [200, 200]
    assert not Game.objects.filter(ended_at=None).exists()
    place = 1 if replies[0].status_code == 200 else None
    assert race.standings(host, "place")[:2] == [("Ben", 1), ("Cy", place)]


def test_a_latecomer_who_joins_as_the_round_closes_keeps_it_open(race, host, ben, cy, monkeypatch):
    latecomer = membership.Arrival(Player.objects.create(), "Eve", "", timedelta())
    race.play(ben, "clerk"), race.play(cy, "clerk")
    monkeypatch.setattr(
        rounds,
        "lock_games_of",
        lambda entries: membership.join(models.Race.objects.get(), latecomer),
    )
    rounds.close_finished()
    assert (race.view(host)["status"], race.view(host)["word"]) == ("playing", None)


def test_no_round_is_dealt_the_word_of_an_earlier_one(race, host, monkeypatch):
    monkeypatch.setattr("clubs.rounds.dealable", lambda lexicon: ["clerk"] * 99 + ["plumb"])
    race.do(host, "end")
    race.do(host, "next")
    assert race.do(host, "end")["word"] == "plumb"


@pytest.mark.parametrize(("is_early", "outcome"), [(True, "stopped"), (False, "time")])
def test_a_round_says_how_it_ended_for_each_racer(race, clock, host, ben, cy, is_early, outcome):
    cy.do(race.board(cy), "leave")
    assert race.standings(host, "outcome") == [("Ben", None), ("Cy", "gave_up")]
    if not is_early:
        clock.run(seconds=70)
    assert race.do(host, "end")["ended_early"] is is_early
    assert race.standings(host, "outcome") == [("Ben", outcome), ("Cy", "gave_up")]
