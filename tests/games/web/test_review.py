import multiprocessing
import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.models import Game, Seat
from games.room import creation
from solver.lexicon import current_lexicon
from solver.rulesets import RULE_SETS
from solver.word_sets import CLASSIC
from tests.support.dailies import begin, win
from tests.support.endings import begin as begin_duel
from tests.support.endings import draw, reach_the_last_guess, run_out_of_time
from tests.support.games import start_computer_game, win_in
from tests.support.pages import text_of
from tests.support.players import MISSES, error_of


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


def test_the_page_spells_a_word_properly_and_says_its_language(ada, ben):
    code = ada.create(language="ru")["code"]
    ada.lock(code, "актёр")
    first, second = (ben, ada) if ben.lock(code, "актёр")["your_turn"] else (ada, ben)
    for word in ("чайка", "чайки"):
        first.guess(code, word), second.guess(code, word)
    first.guess(code, "актер")
    page = first.get(f"/g/{code}/review")
    assert "You, looking for АКТЁР" in text_of(page)
    assert '<b lang="ru" translate="no">ЧАЙКИ</b>' in page.text
    assert '<b lang="ru" translate="no">АКТЁР</b>' in page.text
    assert not {"\x02", "\x03"} & set(page.text)
    assert set(re.findall(r'<span class="tile"([^>]*) data-mark', page.text)) == {' lang="ru"'}


def test_refused_in_progress_and_to_outsiders(match, eve):
    for path in (f"/api/games/{match.code}/review", f"/g/{match.code}/review"):
        response = match.host.get(path)
        assert (response.status_code, "clerk" in response.text.lower()) == (409, False)
    assert match.host.view(match.code)["definitions"] == {}
    assert set(match.second.do(match.code, "leave")["definitions"]) == {"plumb", "clerk"}
    assert "No guesses this time" in match.host.get(f"/g/{match.code}/review").text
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


def test_a_draw_is_reviewed_as_one_for_both_players(ada, ben):
    code = draw(ada, ben)
    review = ada.get(f"/api/games/{code}/review").json()
    assert [(side["result"], side["score"]) for side in review.values()] == [("drawn", 2)] * 2
    lasts = [[guess["last"] for guess in side["guesses"]] for side in review.values()]
    assert lasts == [[False, False], [False, True]]
    starters, seconds = (text_of(player.get(f"/g/{code}/review")) for player in (ada, ben))
    assert f"A draw in 2 guesses. You solved first. {ben.me()['name']} drew level" in starters
    assert f"A draw in 2 guesses. {ada.me()['name']} solved first. You drew level" in seconds
    assert not re.search(r"\bwon\b", starters + seconds)


def test_a_draw_on_a_shared_device_names_the_players_in_the_order_they_solved(ada):
    code = ada.create("local", equal_turns=True)["code"]
    Game.objects.filter(code=code).update(starter=1)
    for word in ("plumb", "clerk"):
        ada.lock(code, word)
    for word in ("plumb", "clerk"):
        ada.guess(code, word)
    assert "Player 2 solved first. Player 1 drew level" in text_of(ada.get(f"/g/{code}/review"))


def test_the_page_says_what_became_of_the_last_guess(ada, ben):
    def ending(code):
        text = text_of(ben.get(f"/g/{code}/review")).replace(ada.me()["name"], "Ada")
        return re.search("Back to the game (.*?) ?You, looking", text)[1]

    missed, left, abandoned, late = (
        reach_the_last_guess(ada, ben, clock="brisk") for _ in range(4)
    )
    ben.guess(missed, "stare")
    ben.do(left, "leave")
    ada.do(abandoned, "leave")
    assert ending(missed) == "Ada won in 2 guesses. The last guess missed."
    assert ending(left) == "Ada won in 2 guesses. The last guess was never made."
    assert ending(abandoned) == "You won by forfeit."
    assert ending(run_out_of_time(late, ada)).endswith("Time ran out before the last guess.")
    assert ending(run_out_of_time(begin_duel(ada, ben, clock="brisk"), ada)) == "You won on time."

    # STARE would tell something, but MOIST had shown that it was not the secret.
    last = ben.get(f"/api/games/{missed}/review").json()["you"]["guesses"][-1]
    assert (last["skill"], "chance to draw" in last["why_better"]) == (0, True)


def test_a_guess_that_was_not_known_to_be_the_last_is_judged_as_any_other(ada, ben):
    code = begin_duel(ada, ben, equal_turns=True)
    ada.guess(code, "stare")
    ben.guess(code, "plumb")
    for side in ada.get(f"/api/games/{code}/review").json().values():
        assert not side["guesses"][-1]["last"]
    assert "last guess." not in text_of(ada.get(f"/g/{code}/review"))


def test_a_second_try_keeps_to_common_secrets_as_the_review_did(ada, ben):
    def before_second_guess(code):
        return ben.get(f"/api/games/{code}/review").json()["you"]["guesses"][0]["left_after"]

    ben.guess(code := reach_the_last_guess(ada, ben, secrets="common"), "stare")
    left = before_second_guess(code)
    assert left["rare"] == 0 < left["familiar"]
    retry = ben.post(f"/api/games/{code}/retry", {"guess": 2}).json()["code"]
    hint = ben.do(retry, "hint")["hints"][0]["text"]
    assert hint == f"{left['familiar']:,} familiar words fit your clues."
    ben.do(retry, "leave")
    assert before_second_guess(retry) == left


def won_against_the_computer(player, guesses):
    code = start_computer_game(player, level=1, secret="kudzu")
    for word in guesses.split():
        player.guess(code, word)
    return code


def test_the_page_leads_with_the_turning_point_and_folds_the_rest(ada):
    code = won_against_the_computer(ada, "banjo baker jumbo clerk")
    page = ada.get(f"/g/{code}/review")
    text = text_of(page)
    for expected in (
        "Turning point: guess 3",
        "everyday words",
        "pick the secret again, from the words that fit",
    ):
        assert expected in text
    in_the_open = page.text.partition('class="card folds"')[0]
    assert ("Retry from here" in in_the_open, "KUDZU" in in_the_open) == (True, False)
    assert "Computer, looking for KUDZU" in text
    assert ("<details open" in page.text, "You had hints" in text) == (False, False)


def test_the_page_of_an_endless_game_lists_only_its_start(match, monkeypatch):
    monkeypatch.setattr("games.web.review.MOST_LISTED", 2)
    ada, code = match.first, match.code
    for word in MISSES[:4]:
        ada.guess(code, word)
        match.second.guess(code, word)
    match.finish()
    page = ada.get(f"/g/{code}/review")
    listed = page.text.partition('class="verdicts"')[2].partition("</ol>")[0]
    assert (listed.count('class="played"'), "and 3 more" in listed) == (2, True)
    assert len(ada.get(f"/api/games/{code}/review").json()["you"]["guesses"]) == 5


def test_a_well_played_game_is_praised_and_an_assisted_one_says_so(ada):
    code = start_computer_game(ada, level=1)
    ada.guess(code, "stare")
    ada.do(code, "hint")
    ada.guess(code, "clerk")
    text = text_of(ada.get(f"/g/{code}/review"))
    for expected in ("Well played", "The best moment was guess 1", "You had hints", "After a hint"):
        assert expected in text
    assert "Turning point" not in text


def test_one_guess_and_a_forfeit_is_too_little_to_praise(match):
    match.first.guess(match.code, "stare")
    match.second.do(match.code, "leave")
    text = text_of(match.first.get(f"/g/{match.code}/review"))
    assert ("A short game" in text, "Well played" in text) == (True, False)


@pytest.mark.parametrize(
    ("secret", "promise", "notes"),
    [
        ("flump", "guess 6 again. The secret will be a different word that fits", None),
        ("lymph", "guess 6 again, with the same secret", ["l"]),
    ],
)
def test_a_retry_with_one_familiar_word_left_says_whether_it_is_the_old_one(
    ada, secret, promise, notes
):
    code = ada.create("solo", rules="counts")["code"]
    Seat.objects.filter(index=1).update(secret=secret, dealt=False)
    ada.post(f"/api/games/{code}/notes", {"pad": {"noted": ["l"]}, "revision": 0})
    for word in ("crane", "moist", "lumpy", "dough", "wharf", "nacre", secret):
        ada.guess(code, word)
    assert promise in text_of(ada.get(f"/g/{code}/review"))

    retry = ada.post(f"/api/games/{code}/retry", {"guess": 6}).json()["code"]
    pad = ada.get(f"/api/games/{retry}/notes").json()["pad"]
    assert (pad and pad["noted"]) == notes
    assert ada.guess(retry, "lymph")["status"] == "finished"


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_retry_keeps_the_clues_deals_a_word_that_fits_and_is_not_coached_on_them(ada, rules):
    code = ada.create("solo", rules=rules)["code"]
    Seat.objects.filter(game__code=code, index=1).update(secret="clerk")
    for word in ("mamma", "fuzzy", "clerk"):
        old = ada.guess(code, word)

    reply = ada.post(f"/api/games/{code}/retry", {"guess": 3})
    view = reply.json()
    assert reply.status_code == 201
    assert view["you"]["guesses"] == old["you"]["guesses"][:2]
    secret = Seat.objects.get(game__code=view["code"], index=1).secret
    assert secret in current_lexicon(CLASSIC).everyday
    for word in ("mamma", "fuzzy"):
        assert RULE_SETS[rules].clue(word, secret) == RULE_SETS[rules].clue(word, "clerk")

    ada.guess(view["code"], secret)
    side = ada.get(f"/api/games/{view['code']}/review").json()["you"]
    assert (side["skill"], side["turning_points"]) == (100, [])
    assert text_of(ada.get(f"/g/{view['code']}/review")).count("Carried over") == 2


@pytest.mark.parametrize(
    ("guess", "retired", "dealt"),
    [(5, [], {"could", "would"}), (5, ["would"], {"could"}), (6, [], {"could"})],
)
def test_a_retry_deals_from_the_words_that_the_review_counted(
    ada, monkeypatch, retire, guess, retired, dealt
):
    code = ada.create("solo")["code"]
    Seat.objects.filter(index=1).update(secret="could")
    for word in "pizza hoard puffy pound sowed abbey".split():
        ada.guess(code, word)
    retire(*retired)
    offered = set()
    monkeypatch.setattr(
        creation.secrets, "choice", lambda among: offered.update(among) or among[-1]
    )
    ada.post(f"/api/games/{code}/retry", {"guess": guess})
    assert {word for word in offered if len(word) == 5} == dealt
    assert Seat.objects.get(game__branch_of=code, index=1).secret in dealt


def test_pass_and_play_coaches_and_retries_either_side(ada):
    code = ada.create("local")["code"]
    Game.objects.filter(code=code).update(starter=0)
    for word in ("plumb", "clerk"):
        ada.lock(code, word)
    for word in ("mamma", "vivid", "clerk"):
        ada.guess(code, word)
    assert text_of(ada.get(f"/g/{code}/review")).count("Turning point: guess 1") == 2
    assert ada.submit(f"/g/{code}/retry", {"guess": 2, "seat": 1}).status_code == 400
    ada.post(f"/api/games/{code}/retry", {"guess": 1, "seat": 1})
    retried = ada.submit(f"/g/{code}/retry", {"guess": 2, "seat": 0}).url.rpartition("/")[2]
    assert [guess["word"] for guess in ada.view(retried)["you"]["guesses"]] == ["mamma"]
    assert Game.objects.filter(branch_of=code).count() == 2


def test_a_retry_is_refused_in_play_to_outsiders_and_for_a_guess_not_made(match, eve):
    path = f"/api/games/{match.code}/retry"
    assert error_of(match.first.post(path, {"guess": 1})) == "not_finished"
    match.finish()
    assert error_of(eve.post(path, {"guess": 1})) == "room_full"
    for body in ({}, {"guess": 0}, {"guess": 2}, {"guess": "one"}, {"guess": 10**30}):
        for reply in (
            match.first.post(path, body),
            match.first.submit(f"/g/{match.code}/retry", body),
        ):
            assert (reply.status_code, "`guess`" in reply.text or "$.guess" in reply.text) == (
                400,
                True,
            )
    winners_seat = int(match.first is match.friend)
    assert error_of(match.second.post(path, {"guess": 1, "seat": winners_seat})) == "bad_request"
    assert Game.objects.count() == 1


def test_a_retry_counts_as_a_new_game(ada, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"games": "2/hour"}
    path = f"/api/games/{won_against_the_computer(ada, 'clerk')}/retry"
    assert [ada.post(path, {"guess": 1}).status_code for _ in range(2)] == [201, 429]


def bench(*arguments):
    call_command("solver_bench", *map(str, arguments), stdout=(out := StringIO()))
    return out.getvalue()


@pytest.mark.parametrize("level", [2, 3])
def test_solver_bench_reports_what_its_transcript_shows(tmp_path, level):
    words, guesses = current_lexicon(CLASSIC).everyday[::20], current_lexicon(CLASSIC).everyday[::7]
    files = {name: tmp_path / name for name in ("secrets", "guesses", "transcript")}
    files["secrets"].write_text("\ufeff" + "\r\n".join(words).upper() + "\r\n\r\n")
    files["guesses"].write_text(" ".join(guesses))
    report = bench("--level", level, *(f"--{name}={path}" for name, path in files.items()))
    games = [line.split() for line in files["transcript"].read_text().splitlines()]
    assert tuple(game[-1] for game in games) == words
    assert {word for game in games for word in game} <= {*words, *guesses}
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
        (process,) = multiprocessing.active_children()
        process.kill()
        process.join()
