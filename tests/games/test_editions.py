from games.editions import lexicon_in
from games.models import Edition, Game, Seat
from games.rules import read_word
from solver.lexicon import Tier, current_lexicon
from solver.word_sets import CLASSIC
from tests.support.games import play_until_the_end, start_computer_game
from tests.support.players import Match


def test_every_assignable_secret_can_be_guessed():
    words = current_lexicon(CLASSIC)
    assert [read_word(word.upper(), CLASSIC, words) for word in words.everyday] == list(
        words.everyday
    )


def test_a_word_picked_for_me_is_an_everyday_word(ada):
    picks = {ada.get("/api/words/random").json()["word"] for _ in range(10)}
    assert len(picks) > 1
    assert picks <= set(current_lexicon(CLASSIC).everyday)


def test_a_removed_word_still_wins_an_older_game(ada, ben, retire):
    match = Match(ada, ben, ("plumb", "plumb"))
    retire("plumb")
    assert match.finish()["result"]["winner"] == "you"
    assert ada.refused(ada.create()["code"], "lock", word="plumb") == "not_a_word"


def test_the_computer_still_finds_a_removed_word(ada, retire):
    code = start_computer_game(ada, secret="fuzzy")
    retire("fuzzy")
    assert play_until_the_end(ada, code)["opponent"]["guesses"][-1]["word"] == "fuzzy"


def test_an_obscure_word_is_a_guess_and_never_a_secret(ada, ben):
    code = ada.create()["code"]
    refusal = ada.attempt(code, "lock", word="Roate").json()["error"]
    assert (refusal["code"], "not a secret" in refusal["message"]) == ("not_a_word", True)

    match = Match(ada, ben, ("orate", "orate"))
    match.first.guess(match.code, "roate")
    match.second.guess(match.code, "spork")
    match.first.guess(match.code, "orate")
    side = match.first.get(f"/api/games/{match.code}/review").json()["you"]
    guess = side["guesses"][0]
    assert (guess["word"], guess["clue"], guess["before"]) == ("roate", 5, side["words"])
    assert (guess["after"], guess["remaining"]) == (2, ["oater", "orate"])


def test_an_older_game_avoids_the_words_that_are_crude_today(ada):
    older = current_lexicon(CLASSIC).with_tier(Tier.EVERYDAY, ["slave"])
    Edition.objects.create(pk=older.digest, words=older.dump())
    code = ada.create("computer", level=3)["code"]
    Game.objects.filter(code=code).update(edition=older.digest)
    Seat.objects.filter(game__code=code, index=1).update(secret="salve")
    ada.lock(code, "slave")
    ada.guess(code, "vales")
    assert play_until_the_end(ada, code)["opponent"]["guesses"][-1]["word"] == "slave"
    remaining = ada.get(f"/api/games/{code}/review").json()["you"]["guesses"][0]["remaining"]
    assert ("salve" in remaining, "slave" in remaining) == (True, False)
    assert lexicon_in(older.digest, CLASSIC).words == older.words
