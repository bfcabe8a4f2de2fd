"""Reporting a solver, the moderator's evidence, and taking a player off the ladder."""

import json

import pytest
from django.db import connection

from chat import evidence
from chat.models import CopiedGame, Decision, Report
from chat.signals import unranked_changed
from games.models import Game, Seat
from tests.support.accounts import delete_profile, sign_in, sign_up
from tests.support.endings import begin
from tests.support.pages import text_of
from tests.support.players import LocalPlayer, Match, error_of


@pytest.fixture
def accounts(ada, ben):
    sign_up(ada, "Ada")
    sign_up(ben, "Ben")


@pytest.fixture
def told(listen):
    """What the ladder is told, as (name, unranked)."""
    heard = []

    def hear(player, unranked, **kwargs):
        assert connection.in_atomic_block
        heard.append((player.name, unranked))

    listen(unranked_changed, hear)
    return heard


def play_out(match, ada, ben, last_words=("crane", "plumb")):
    """Each misses twice, then plays their last word: Ada's and Ben's. She wins with CLERK."""
    for words in (("banjo", "fudge"), ("moist", "nymph"), last_words):
        for player in (match.first, match.second):
            if player.view(match.code)["status"] == "playing":
                player.guess(match.code, words[player is ben])
    return match.code


def rated_game(ada, ben, **how):
    return play_out(Match(ada, ben, rated=True), ada, ben, **how)


def report_solver(player, code, **fields):
    return player.post(f"/api/games/{code}/commands", {"type": "report", "kind": "solver"} | fields)


def skill_route():
    return f"/admin/chat/report/{Report.objects.latest('pk').pk}/skill"


def test_only_a_report_of_a_solver_needs_no_text(match, ada, moderator):
    code = match.code
    assert ada.refused(code, "report") == "bad_request"
    assert error_of(report_solver(ada, code, kind="other")) == "bad_request"
    assert error_of(report_solver(ada, code, reason="x" * 501)) == "too_long"
    ada.do(code, "report", reason="Rude")
    ada.do(code, "chat_off")
    for reason in ({}, {"reason": " "}):
        report_solver(ada, code, key="k", **reason)
    made = json.loads(ada.get("/profile/export").getvalue())["chat"]["reports_made"]
    assert sorted((r["kind"], r["reason"]) for r in made) == [("conduct", "Rude"), ("solver", "")]

    queue = moderator.get("/admin/chat/report/?kind__exact=solver")
    assert [report.summary for report in queue.context["cl"].result_list] == ["Using a solver."]
    assert "?kind__exact=conduct" in queue.text
    page = moderator.get(moderator.page()).text
    assert ("no rated game" in page, "CLERK" in page.upper()) == (True, False)


def test_the_evidence_is_worked_out_after_the_page_and_outlives_the_players(
    accounts, ada, ben, moderator, monkeypatch
):
    monkeypatch.setattr(evidence, "CATCH_UP", 2)
    play_out(Match(ada, ben), ada, ben)
    drawn = rated_game(ada, ben, last_words=("clerk", "plumb"))
    lost = rated_game(ada, ben, last_words=("clerk", "crane"))
    match = Match(ada, ben, rated=True)
    report_solver(ada, match.code)
    assert CopiedGame.objects.count() == 2
    codes = [play_out(match, ada, ben), lost, drawn]
    skills = [ben.get(f"/api/games/{code}/review").json()["you"]["skill"] for code in codes]
    delete_profile(ada)
    delete_profile(ben)
    assert not Game.objects.exists()

    page = text_of(moderator.get(moderator.page()))
    for expected in ("evidence, not proof", "in 3 games", "Level 3", "Did not find PLUMB"):
        assert expected in page
    assert "in 1 game…" in moderator.submit(skill_route(), {}).text
    assert "data-catch-up" not in moderator.submit(skill_route(), {}).text
    (comparison,) = moderator.get(moderator.page()).context["evidence"].comparisons
    assert [(game.code, game.result, game.skill) for game in comparison.games] == list(
        zip(codes, ("won", "lost", "drawn"), skills, strict=True)
    )
    assert comparison.rated_skill.average == round(sum(skills) / 3)


def test_the_comparison_is_with_other_players_rated_games(
    accounts, ada, ben, moderator, monkeypatch
):
    rated_game(ada, ben, last_words=("clerk", "plumb"))
    unrated = play_out(Match(ada, ben), ada, ben)
    for index, skill in enumerate((60, 99)):
        Seat.objects.filter(index=index, game__rated=True).update(skill=skill)
    Seat.objects.filter(game__rated=False).update(skill=10)
    report_solver(ada, unrated)

    def comparison():
        return moderator.get(moderator.page()).context["evidence"].comparisons[0]

    assert [(game.rated, game.skill) for game in comparison().games] == [(False, 10), (True, 99)]
    assert comparison().rated_skill.average == 99
    assert comparison().yardsticks["Other players here"] is None
    monkeypatch.setattr(evidence, "FEWEST_COMPARED", 1)
    assert comparison().yardsticks["Other players here"] == (1, 60, 60, 60)


def test_games_are_compared_only_within_their_word_set(accounts, ada, ben, moderator, monkeypatch):
    monkeypatch.setattr(evidence, "FEWEST_COMPARED", 1)
    rated_game(ada, ben)
    Seat.objects.update(skill=70)
    ben.guess(begin(ben, ada, ("perro", "sueño"), language="es", rated=True), "sueño")
    ada.do(Game.objects.latest("pk").code, "leave")
    ben.guess(short := begin(ben, ada, ("cat", "dog"), length=3), "dog")
    report_solver(ada, short)

    page = moderator.get(moderator.page())
    three, spanish, classic = page.context["evidence"].comparisons
    assert three.yardsticks == {}
    assert [one.yardsticks["Other players here"] for one in (spanish, classic)] == [
        None,
        (1, 70, 70, 70),
    ]
    assert spanish.yardsticks["Computer, Level 2"] != classic.yardsticks["Computer, Level 2"]
    for caption, is_shown in (("(Spanish), compared", True), ("(three letters), compared", False)):
        assert (caption in page.text) == is_shown


def test_a_report_stops_gathering_games_when_it_is_full_or_judged(
    accounts, ada, ben, moderator, monkeypatch
):
    code = rated_game(ada, ben)
    report_solver(ada, code)
    moderator.decide("dismiss")
    report_solver(ada, code)
    monkeypatch.setattr(evidence, "MOST_GAMES", 2)
    for _ in range(2):
        rated_game(ada, ben)
    assert [report.games.count() for report in Report.objects.order_by("pk")] == [1, 2]


def test_only_a_moderator_outside_the_case_can_have_skills_worked_out(ada, moderator):
    report_solver(ada, Match(ada, moderator).code)
    assert moderator.submit(skill_route(), {}).status_code == 404
    assert ada.submit(skill_route(), {}).url.startswith("/admin/login")


def test_a_player_is_off_the_ladder_while_any_decision_stands(
    clock, accounts, match, ada, ben, moderator, told
):
    for _ in range(2):
        report_solver(ada, match.code, reason="Too good")
        moderator.decide("unrank", why="Using a solver.", hours=1)
    clock.jump(hours=2)
    home = ben.get("/").text
    assert "off the ladder and out of rated games. This lasts until further notice." in home
    assert not any(secret in home for secret in ("Mo_d", "Too good"))
    assert ben.post("/api/games", {"mode": "online", "rated": True}).status_code == 403
    ben.say(match.code, "I can still talk")

    first, second = Decision.objects.order_by("pk")
    moderator.undo(first)
    assert "back on the ladder" not in ben.get("/").text
    moderator.undo(second)
    assert told == [("Ben", True), ("Ben", True), ("Ben", True), ("Ben", False)]
    assert "You are back on the ladder" in ben.get("/").text
    ben.create(rated=True)


def test_being_off_the_ladder_follows_a_guest_and_is_undone_there(match, ada, ben, moderator, told):
    sign_up(LocalPlayer(), "Ben")
    report_solver(ada, match.code)
    moderator.decide("unrank")
    sign_in(ben, "Ben")
    moderator.undo(Decision.objects.get())
    assert list(dict.fromkeys(told[1:])) == [("Ben", True), ("Ben", False)]  # A merge sweeps twice.
