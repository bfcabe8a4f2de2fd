from datetime import date

import pytest
from django.contrib.admin.models import LogEntry
from django.db import connection
from django.test.utils import CaptureQueriesContext

from clubs.models import Round
from daily.generator import challenge_for
from daily.models import Challenge
from daily.series import DUEL, PUZZLE
from games.models import Seat, WordRuling
from games.rulings import FEWEST_TO_DEAL, dealable
from solver.lexicon import Tier, current_lexicon
from solver.word_sets import CLASSIC, word_set
from tests.support import dailies
from tests.support.games import start_computer_game
from tests.support.groups import Race
from tests.support.moderators import moderator  # noqa: F401
from tests.support.rulings import LIST, WordAdmin, flag, stop_all_but

SHORT = word_set("es", 3)


@pytest.fixture
def keeper(db):
    return WordAdmin()


def secret_of(code):
    return Seat.objects.get(game__code=code, index=1).secret


def test_the_list_is_by_count_and_each_act_is_logged(match, ada, ben, keeper):
    for player, word in [(ada, "zorba"), (ada, "zorbo"), (ben, "zorbo")]:
        flag(player, match.code, "refused", word)
    keeper.add("Sueño", "stopped", "es")
    assert keeper.sees() == [("zorbo", 2, "open"), ("zorba", 1, "open"), ("sueño", 0, "stopped")]
    for query in ("?language=es", "?kind__exact=dealt", "?q=SUÉÑO&_facets=1&o=2"):
        assert keeper.sees(query) == [("sueño", 0, "stopped")]
    assert keeper.act("accept", "zorbo", "sueño") == [
        "SUEÑO can already be guessed.",
        "Accepted as a guess: ZORBO.",
    ]
    keeper.act("dismiss", "zorba", "zorbo")
    assert keeper.sees("?ruling__exact=open") == []
    keeper.act("undo", "zorba", "sueño")
    assert keeper.sees() == [("zorbo", 2, "accepted"), ("zorba", 1, "open")]
    page = f"{LIST}{WordRuling.objects.get(word='zorba').pk}/change/"
    assert "not a word that the site deals" in keeper.submit(page, {"ruling": "stopped"}).text
    assert keeper.submit(page, {"ruling": "accepted"}).status_code == 302
    assert list(LogEntry.objects.order_by("pk").values_list("object_repr", "change_message")) == [
        ("SUEÑO (es)", "No longer dealt."),
        ("ZORBO (en)", "Accepted as a guess."),
        ("ZORBA (en)", "Dismissed."),
        ("ZORBA (en)", "Undecided."),
        ("SUEÑO (es)", "Undecided."),
        ("ZORBA (en)", "Accepted as a guess."),
    ]


def test_a_ruling_that_cannot_be_made_says_why(keeper):
    for word, ruling, language, error in [
        ("Crane", "accepted", "en", "CRANE can already be guessed."),
        ("roate", "stopped", "en", "ROATE is not a word that the site deals."),
        ("ab", "accepted", "en", "A word has 3 to 8 letters, and that has 2."),
        ("don't", "accepted", "en", "English words have no “'”."),
        ("crane", "accepted", "ru", "Russian words have no “c”."),
    ]:
        assert keeper.add(word, ruling, language) == [error]
    assert "Choose the word's language." in keeper.add("zorba", "accepted", "xx")
    assert not WordRuling.objects.exists()


def test_a_moderator_cannot_see_or_rule(moderator):  # noqa: F811
    assert [moderator.get(LIST + page).status_code for page in ("", "add/")] == [403, 403]


@pytest.mark.parametrize("rules", ["counts", "colours"])
def test_an_accepted_word_is_a_guess_at_once_and_outlasts_its_ruling(ada, keeper, rules):
    code = ada.create("computer", level=3, rules=rules)["code"]
    edition = Seat.objects.get(game__code=code, index=0).game.edition_id
    ada.lock(code, "xylyl")
    keeper.add("zorba", "accepted", "es")
    assert ada.refused(code, "guess", word="zorba", number=1) == "not_a_word"
    assert keeper.add(" ZÓRBA", "accepted") == []
    ada.guess(code, "zorba")
    other = ada.create("local")["code"]
    assert "but not a secret" in ada.attempt(other, "lock", word="zorba").text
    assert Seat.objects.get(game__code=other, index=0).game.edition_id == edition

    keeper.act("undo", "zorba")
    assert ada.do(code, "guess", word="zorba", number=1)["you"]["guesses"][0]["word"] == "zorba"
    assert len([ada.do(code, "hint") for _ in range(3)][-1]["hints"]) == 3
    assert ada.get(f"/api/games/{code}/why/z").status_code in {200, 409}
    assert ada.guess(code, secret_of(code))["status"] == "finished"
    assert "zorba" in ada.get(f"/api/games/{code}/review").text
    assert ada.get(f"/g/{code}/review").status_code == 200
    again = ada.post(f"/api/games/{code}/retry", {"guess": 2}).json()
    assert again["you"]["guesses"][0]["word"] == "zorba"
    assert ada.refused(start_computer_game(ada), "guess", word="zorba", number=1) == "not_a_word"


def test_an_accepted_word_obeys_hard_mode_and_can_be_shared(ada, keeper):
    code = ada.create("solo", rules="colours", hard=True)["code"]
    Seat.objects.filter(game__code=code, index=1).update(secret="clerk")
    keeper.add("zorba", "accepted"), keeper.add("zonba", "accepted")
    ada.guess(code, "zorba")
    assert ada.refused(code, "guess", word="zonba", number=2) == "ignores_clue"
    keeper.act("undo", "zorba")
    shared = ada.guess(code, "clerk")["share"]["path"]
    assert [ada.get(shared + part).status_code for part in ("", "/picture.png")] == [200, 200]


def test_the_sites_own_language_is_offered_first(keeper, settings):
    settings.WORD_LANGUAGES = ["fr", "es"]
    form = keeper.get(f"{LIST}add/").context["adminform"].form
    assert list(form.fields["language"].choices) == [("fr", "French"), ("es", "Spanish")]


def test_a_word_of_the_dictionary_costs_no_query(ada):
    with CaptureQueriesContext(connection) as queries:
        code = ada.create("local")["code"]
        ada.lock(code, "plumb"), ada.lock(code, "clerk")
        ada.guess(code, "crane"), ada.guess(code, "roate")
    assert not [query for query in queries if "wordruling" in query["sql"]]


def test_no_path_deals_a_stopped_word(ada, ben):
    options, lexicon = {"language": "es", "length": 3}, current_lexicon(SHORT)
    waiting = Race(ada, ben, **options)
    kept = [word for word in lexicon.everyday if word != Round.objects.get().word][:2]
    stop_all_but(SHORT, [*lexicon.everyday, *lexicon.words_of(Tier.FAMILIAR)], *kept)

    changed = ada.create("computer")["code"]
    ada.post(f"/api/games/{changed}/options", options)
    solo = ada.create("solo", **options)["code"]
    ada.guess(solo, lexicon.words_of(Tier.RARE)[0]), ada.do(solo, "leave")
    codes = [
        changed,
        solo,
        ada.do(solo, "rematch")["rematch"]["code"],
        ada.post(f"/api/games/{solo}/retry", {"guess": 1}).json()["code"],
        ada.create("computer", par="auto", **options)["code"],
        waiting.do(ada, "start")["game"],
    ]
    for _ in range(2):
        waiting.do(ada, "end")
        codes.append(waiting.do(ada, "next")["game"])
    picked = ada.get("/api/words/random?language=es&length=3").json()["word"]
    assert {picked, *map(secret_of, codes)} == set(kept)


def test_a_game_keeps_its_stopped_word_and_hints_lead_elsewhere(ada, keeper):
    def suggestion():
        code = start_computer_game(ada)
        return [ada.do(code, "hint") for _ in range(3)][-1]["hints"][-1]["word"]

    code, usual = start_computer_game(ada), suggestion()
    assert keeper.add(usual, "stopped") == keeper.add("clerk", "stopped") == []
    assert suggestion() != usual
    assert ada.guess(code, "clerk")["result"]["winner"] == "you"


def test_stopping_never_empties_a_pool(keeper):
    everyday = current_lexicon(SHORT).everyday
    last = everyday[:FEWEST_TO_DEAL]
    stop_all_but(SHORT, everyday, *last)
    assert "one of the last 10 words" in keeper.add(last[0], "stopped", "es")[0]
    stop_all_but(SHORT, last)
    assert dealable(current_lexicon(SHORT)) == everyday


def test_a_daily_is_redrawn_only_if_it_is_open_nowhere(clock, ada, keeper):
    # At noon in UTC, tomorrow's Daily Colours has begun in Kiribati, and tomorrow's duel has not.
    begun = dailies.begin(ada, rules="colours")
    tomorrow, later = date(2027, 3, 2), date(2027, 3, 3)
    open_, duel, puzzle = (
        challenge_for(*day) for day in [(tomorrow, PUZZLE), (tomorrow, DUEL), (later, PUZZLE)]
    )
    stopped = {secret_of(begun["code"]), open_.word_to_find, duel.players_word, puzzle.word_to_find}
    for word in stopped:
        assert keeper.add(word, "stopped") == []
    assert challenge_for(tomorrow, PUZZLE).word_to_find == open_.word_to_find
    assert dailies.win(ada, begun)["result"]["winner"] == "you"

    new_duel, new_puzzle = challenge_for(tomorrow, DUEL), challenge_for(later, PUZZLE)
    assert stopped.isdisjoint(
        [new_duel.word_to_find, new_duel.players_word, new_puzzle.word_to_find]
    )
    assert new_duel.computer_moves.split()[-1] == new_duel.players_word
    assert (new_duel.pk, new_duel.created_at) == (duel.pk, duel.created_at)


def test_a_new_daily_avoids_stopped_words(db):
    everyday = current_lexicon(CLASSIC).everyday
    stop_all_but(CLASSIC, everyday, *(kept := everyday[:FEWEST_TO_DEAL]))
    challenge_for(date(2027, 3, 1), PUZZLE)
    assert Challenge.objects.get().word_to_find in kept
