import multiprocessing
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from solver.lexicon import current_lexicon
from tests.support.dailies import begin, win
from tests.support.games import win_in
from tests.support.pages import text_of
from tests.support.players import error_of


def test_both_sides_are_reviewed_for_both_players(ada, ben):
    code = win_in(3, ada, ben)
    mine, theirs = (player.get(f"/api/games/{code}/review").json() for player in (ada, ben))
    assert (mine["you"], mine["opponent"]) == (theirs["opponent"], theirs["you"])
    assert [guess["word"] for guess in mine["you"]["guesses"]] == ["banjo", "baker", "clerk"]
    assert [side["level_3"][-1]["word"] for side in mine.values()] == ["clerk", "plumb"]
    page = text_of(ada.get(f"/g/{code}/review"))
    for expected in (
        "You, looking for CLERK",
        "BANJO scored 0, but BAKER shares",
        "WordNet",
        "Found it",
    ):
        assert expected in page


def test_refused_in_progress_and_to_outsiders(match, eve):
    for path in (f"/api/games/{match.code}/review", f"/g/{match.code}/review"):
        response = match.host.get(path)
        assert (response.status_code, "clerk" in response.text.lower()) == (409, False)
    assert match.host.view(match.code)["definitions"] == {}
    assert set(match.second.do(match.code, "leave")["definitions"]) == {"plumb", "clerk"}
    assert "No guess was made" in match.host.get(f"/g/{match.code}/review").text
    assert error_of(eve.get(f"/api/games/{match.code}/review")) == "room_full"


def test_a_cancelled_game_has_no_review(ada, ben):
    code = ada.create()["code"]
    ben.lock(code, "clerk")
    assert ada.do(code, "cancel")["definitions"] == {}
    assert error_of(ada.get(f"/api/games/{code}/review")) == "not_finished"


def test_a_dailys_review_is_for_its_own_player(ada, ben):
    path = f"/api/games/{win(ada, misses=2)['code']}/review"
    begin(ben)
    assert len(ada.get(path).json()["opponent"]["guesses"]) == 2
    assert error_of(ben.get(path)) == "not_found"


def bench(*arguments):
    call_command("solver_bench", *map(str, arguments), stdout=(out := StringIO()))
    return out.getvalue()


@pytest.mark.parametrize("level", [2, 3])
def test_solver_bench_reports_what_its_transcript_shows(tmp_path, level):
    secrets, guesses = current_lexicon().everyday[::20], current_lexicon().everyday[::7]
    files = {name: tmp_path / name for name in ("secrets", "guesses", "transcript")}
    files["secrets"].write_text("\ufeff" + "\r\n".join(secrets).upper() + "\r\n\r\n")
    files["guesses"].write_text(" ".join(guesses))
    report = bench("--level", level, *(f"--{name}={path}" for name, path in files.items()))
    games = [line.split() for line in files["transcript"].read_text().splitlines()]
    assert tuple(game[-1] for game in games) == secrets
    assert {word for game in games for word in game} <= {*secrets, *guesses}
    assert f"mean: {sum(map(len, games)) / len(games):.4f}" in report
    assert f"worst: {max(map(len, games))}\n" in report


@pytest.mark.parametrize(("text", "message"), [("apple\nfig\n", "line 2: 'fig'"), ("", "no words")])
def test_solver_bench_names_the_fault_in_a_list(tmp_path, text, message):
    (tmp_path / "list").write_text(text)
    with pytest.raises(CommandError, match=message):
        bench("--secrets", tmp_path / "list")


def test_a_review_survives_the_loss_of_its_process(ada, ben):
    for guesses in (1, 2):
        assert ada.get(f"/api/games/{win_in(guesses, ada, ben)}/review").status_code == 200
        (analyst,) = multiprocessing.active_children()
        analyst.kill()
        analyst.join()
