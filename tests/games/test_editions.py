from games.rules import read_word
from solver.lexicon import current_lexicon
from tests.games.test_solo import play_until_the_end, start_computer_game
from tests.support.players import Match


def test_every_assignable_secret_can_be_guessed():
    words = current_lexicon()
    assert [read_word(word.upper(), words) for word in words.everyday] == list(words.everyday)


def test_a_word_picked_for_me_is_an_everyday_word(ada):
    picks = {ada.get("/api/words/random").json()["word"] for _ in range(10)}
    assert len(picks) > 1
    assert picks <= set(current_lexicon().everyday)


def test_a_removed_word_still_wins_an_older_game(ada, ben, retire):
    match = Match(ada, ben, ("plumb", "plumb"))
    retire("plumb")
    assert match.finish()["result"]["winner"] == "you"
    assert ada.refused(ada.create()["code"], "lock", word="plumb") == "not_a_word"


def test_the_computer_still_finds_a_removed_word(ada, retire):
    code = start_computer_game(ada, secret="fuzzy")
    retire("fuzzy")
    assert play_until_the_end(ada, code)["opponent"]["guesses"][-1]["word"] == "fuzzy"
