import random
from datetime import date, timedelta
from functools import partial
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils.crypto import salted_hmac

from daily import generator, tasks
from daily.generator import challenge_for
from daily.models import Attempt, Challenge
from daily.series import DUEL, PUZZLE, dailies_in
from games.editions import current_edition
from games.models import Game
from solver.lexicon import Lexicon, Tier, current_lexicon
from solver.word_sets import CLASSIC, languages
from tests.support.dailies import begin, lose, win
from tests.support.players import LocalPlayer
from tests.support.together import together

DAY = date(2027, 3, 1)


def contents(challenge):
    return challenge.word_to_find, challenge.players_word, challenge.computer_moves


def test_every_day_is_everyday_words_and_winnable(db):
    for offset in range(40):
        challenge = challenge_for(DAY + timedelta(days=offset))
        moves = challenge.computer_moves.split()
        assert {challenge.word_to_find, challenge.players_word} < set(
            current_lexicon(CLASSIC).everyday
        )
        assert 9 <= len(set(moves)) == len(moves) <= 13
        assert moves[-1] == challenge.players_word
        assert challenge.word_to_find not in moves


@pytest.mark.parametrize("direction", [-1, 1])
def test_no_word_repeats_within_five_years_either_way(db, direction):
    *taken, oldest, free = current_lexicon(CLASSIC).everyday
    edition = challenge_for(DAY).edition
    Challenge.objects.all().delete()
    # Five years of days that between them have used all but one word; `oldest` only just.
    uses = [(n % 1800 + 1, word) for n, word in enumerate(taken)] + [(1827, oldest), (1900, free)]
    Challenge.objects.bulk_create(
        Challenge(
            date=DAY
            + timedelta(days=days * (direction if n < 1800 or days > 1800 else -direction)),
            rules="counts",
            edition=edition,
            word_to_find=word,
        )
        for n, (days, word) in enumerate(uses)
    )
    assert challenge_for(DAY).word_to_find == free


def test_beat_and_a_first_visitor_make_the_same_day_and_another_site_does_not(clock, ada, settings):
    tasks.prepare()
    by_beat = contents(Challenge.objects.get(date=DAY, rules="counts", language="en"))
    Challenge.objects.all().delete()
    begin(ada)
    assert contents(Challenge.objects.get()) == by_beat
    Game.objects.all().delete()
    Challenge.objects.all().delete()
    settings.SECRET_KEY = "another site's key"
    assert contents(challenge_for(DAY)) != by_beat


def test_two_players_get_identical_words_and_moves(ada, ben):
    first, second = lose(ada), lose(ben)
    assert first["code"] != second["code"]
    assert (first["opponent"], first["result"]) == (second["opponent"], second["result"])
    assert first["you"]["secret"] == second["you"]["secret"]
    moves = [guess["word"] for guess in first["opponent"]["guesses"]]
    assert moves == Challenge.objects.get().computer_moves.split()


@pytest.mark.django_db(transaction=True)
def test_twenty_first_visitors_make_one_challenge():
    views = together(*(partial(begin, LocalPlayer()) for _ in range(20)))
    assert (Challenge.objects.count(), Attempt.objects.count()) == (1, 20)
    assert len({view["you"]["secret"] for view in views}) == 1


@pytest.mark.django_db(transaction=True)
def test_tabs_that_begin_together_get_one_attempt(ada):
    ada.post("/api/players", {})
    views = together(*(partial(begin, ada.second_tab()) for _ in range(4)))
    assert (len({view["code"] for view in views}), Game.objects.count()) == (1, 1)


def test_removing_its_words_leaves_a_stored_day_unchanged_and_solvable(clock, ada, ben, retire):
    running = begin(ada)
    stored = contents(Challenge.objects.get())
    retire(*" ".join(stored).split())
    assert win(ada, running, misses=3)["result"]["score"] == 4
    assert " ".join(guess["word"] for guess in lose(ben)["opponent"]["guesses"]) == stored[2]


def test_the_command_generates_and_hides_an_open_day(clock, db):
    def output(*arguments):
        call_command("daily", *arguments, stdout=(out := StringIO()))
        return out.getvalue()

    assert output().startswith("No. 425, 2027-03-01\nIts words are hidden")
    assert f"Word to find: {Challenge.objects.get().word_to_find}" in output("--reveal")
    assert "Computer's moves" in output("2027-02-01")
    assert output("--language=es").startswith("No. 425, 2027-03-01 (Spanish)\nIts words are")
    assert Challenge.objects.get(language="es").word_to_find in output("--language=es", "--reveal")
    for bad in ("--language=xx", "yesterday", "1999-01-01", "9999-12-31"):
        with pytest.raises(CommandError):
            output(bad)


@pytest.mark.parametrize("series", [DUEL, PUZZLE])
def test_a_key_draws_the_english_word_that_it_always_did(db, series):
    rng = random.Random(salted_hmac(series.page, "2027-03-01", algorithm="sha256").digest())
    word = rng.choice(current_lexicon(CLASSIC).everyday)
    edition = current_edition(CLASSIC)
    for other in dailies_in("fr"):  # Languages share words, such as TABLE.
        Challenge.objects.create(
            date=DAY, rules=other.rules, language="fr", edition_id=edition, word_to_find=word
        )
    assert challenge_for(DAY, series).word_to_find == word


def test_beat_prepares_every_language_though_one_fails(clock, db, monkeypatch, caplog):
    def lexicon_unless_german(word_set):
        if word_set.language.code == "de":
            raise OSError
        return current_lexicon(word_set)

    with monkeypatch.context() as patch:
        patch.setattr(generator, "current_lexicon", lexicon_unless_german)
        tasks.prepare()
    assert set(Challenge.objects.values_list("language", flat=True)) == set(languages()) - {"de"}
    assert "Could not prepare /daily in de" in caplog.text
    tasks.prepare()
    tomorrows = Challenge.objects.filter(date=DAY + timedelta(days=1))
    assert {one.series for one in tomorrows} == set(dailies_in(*languages()))
    for challenge in Challenge.objects.all():
        lexicon, moves = (
            current_lexicon(challenge.series.word_set),
            challenge.computer_moves.split(),
        )
        assert (challenge.word_to_find in lexicon.everyday, challenge.edition_id) == (
            True,
            lexicon.digest,
        )
        assert challenge.series.is_puzzle or 9 <= len(moves) <= 13


def test_a_short_list_brings_back_an_old_word_that_nobody_can_foresee(db, settings):
    series = PUZZLE.in_language("de")
    words, edition = current_lexicon(series.word_set).everyday, current_edition(series.word_set)
    Challenge.objects.bulk_create(
        Challenge(
            date=DAY - timedelta(days=age),
            rules="colours",
            language="de",
            edition_id=edition,
            word_to_find=word,
        )
        for age, word in enumerate(words, start=1)
    )
    drawn = set()
    for settings.SECRET_KEY in "abcde":
        drawn.add(challenge_for(DAY, series).word_to_find)
        Challenge.objects.filter(date=DAY).delete()
    assert len(drawn) > 1
    assert drawn < set(words[-generator.SPARE_WORDS :])


def test_a_list_too_short_for_a_long_game_still_makes_every_day(db, monkeypatch):
    few = Lexicon(dict.fromkeys(["apple", "berry", "lemon", "mango", "peach"], Tier.EVERYDAY))
    monkeypatch.setattr(generator, "current_lexicon", lambda word_set: few)
    for offset, word in enumerate(few.words[1:]):
        puzzle = challenge_for(DAY + timedelta(days=offset), PUZZLE)
        Challenge.objects.filter(pk=puzzle.pk).update(word_to_find=word)
    duel = challenge_for(DAY)
    assert duel.players_word in few
    assert duel.word_to_find not in duel.computer_moves.split()
