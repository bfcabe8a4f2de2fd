import re
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.wording.clues import conflict_in_words
from games.wording.review import Commentary
from solver.clues import Move
from solver.lexicon import Lexicon, Tier, current_lexicon, obscure_words
from solver.review import Left
from solver.review_process import Case, build_review
from solver.rulesets import COLOURS, COUNTS
from solver.word_sets import CLASSIC, word_set
from tests.support.solving import worded_review, words

lexicon = current_lexicon(CLASSIC)
small_lexicons = st.dictionaries(
    words, st.sampled_from([Tier.EVERYDAY, Tier.FAMILIAR, Tier.RARE]), min_size=4, max_size=25
).map(lambda tiers: Lexicon(tiers | {"abcde": Tier.EVERYDAY}))


def history_of(guesses, secret, rules=COUNTS):
    return tuple(Move(word, rules.clue(word, secret)) for word in guesses)


def analysed(guesses, secret, rules=COUNTS, words=lexicon, limit=None, **options):
    moves = history_of(guesses.split(), secret, rules)
    return worded_review(words, Case(rules.name, moves, secret, 0, limit, False, **options))


@st.composite
def won_games(draw):
    words, rules = draw(small_lexicons), draw(st.sampled_from([COUNTS, COLOURS]))
    guesses = draw(st.lists(st.sampled_from(words.words), min_size=1, max_size=5, unique=True))
    limit, dealt = draw(st.sampled_from([None, len(guesses)])), draw(st.booleans())
    return words, rules, analysed(" ".join(guesses), guesses[-1], rules, words, limit, dealt=dealt)


@settings(max_examples=60)
@given(won_games())
def test_nothing_is_better_than_the_guess_that_won(game):
    *misses, winner = (side := game[2])["guesses"]
    assert (winner["skill"], winner["better"], winner["why_better"]) == (100, None, None)
    assert all(point["guess"] <= len(misses) for point in side["turning_points"])
    assert side["skill"] >= round(mean([guess["skill"] for guess in misses] or [100]))


@settings(max_examples=60)
@given(won_games())
def test_the_words_left_and_each_comparison_are_those_of_a_plain_count(game):
    words, rules, side = game
    field = set(words.everyday if side["everyday_words"] else words.words)
    for guess in side["guesses"]:
        word, left = guess["word"], guess["left_before"]
        familiar = {w for w in field if words.tiers[words.index[w]] <= Tier.FAMILIAR}
        assert (left["familiar"], left["rare"]) == (len(familiar), len(field - familiar))
        assert set(left["words"][: len(familiar)]) == (familiar if len(familiar) <= 12 else set())
        among = familiar if len(familiar) > 1 else field
        for which, tried in {"played": word, "better": guess["better"]}.items():
            if guess["better"]:
                clues = [rules.clue(tried, secret) for secret in among - {tried}]
                leaves = [clues.count(clue) for clue in clues]
                prospect = guess["comparison"][which]
                assert prospect["average"] == pytest.approx(sum(leaves) / len(among))
                assert prospect["worst"] == max(leaves, default=0)
                assert guess["better"].upper() in guess["why_better"]
                assert ("could not win" in guess["why_better"]) == (guess["better"] not in field)
        for fewer, more in re.findall(r"leave ([\d.]+)\D+([\d.]*\d)", guess["why_better"] or ""):
            assert float(fewer) < float(more)
        clue = rules.clue(word, side["target"])
        field = {w for w in field if rules.clue(word, w) == clue} - {word}


@settings(max_examples=300)
@given(words, words, words)
def test_a_colour_clue_that_a_guess_goes_against_is_named_truly(earlier, secret, word):
    move = Move(earlier, COLOURS.clue(earlier, secret))
    if COLOURS.clue(earlier, word) == move.clue:
        return
    text = conflict_in_words(COLOURS.conflict(move, word), str.upper)

    def holds_for(candidate):
        letter = text[-2].lower()
        if place := re.search(r"letter (\d) is (not)?", text):
            return (candidate[int(place[1]) - 1] == letter) != bool(place[2])
        amount = re.search(r"has (no|only )?(\d)?", text)
        if amount[1]:
            return candidate.count(letter) == int(amount[2] or 0)
        return candidate.count(letter) >= int(amount[2] or 1)

    assert (holds_for(secret), holds_for(word)) == (True, False)


def test_a_turning_point_says_what_the_clues_had_shown():
    (point,) = analysed("banjo baker jumbo clerk", "clerk", carried=2, dealt=True)["turning_points"]
    left_out, wasted = point["deductions"]
    assert (point["guess"], sorted(point["proven"])) == (3, ["e", "k", "r"])
    assert left_out["text"].endswith("in the secret, and JUMBO leaves out E, K and R.")
    assert (left_out["guesses"], "BAKER scored 3" in left_out["because"]) == ((1, 2), True)
    assert wasted == {
        "text": "JUMBO uses J, B and O, which the clues had already ruled out.",
        "because": "JUMBO could not be the secret. "
        "BANJO scored 0, but JUMBO shares 3 letters with it.",
        "guesses": (1,),
    }


@settings(max_examples=60)
@given(won_games())
def test_a_guess_is_not_blamed_for_what_the_better_one_does_too(game):
    _, rules, side = game
    for point in side["turning_points"]:
        *earlier, guess = side["guesses"][: point["guess"]]
        word, better = set(guess["word"]), set(guess["better"])
        said = " ".join(f"{found['text']} {found['because']}" for found in point["deductions"])
        proven, out = set(point["proven"]), set(point["impossible"])
        assert (" leaves " in said) == (len(proven - word) > len(proven - better))
        assert ("already ruled out" in said) == (len(out & word) > len(out & better))
        if "could not be the secret" in said:
            for before in earlier:
                assert (
                    rules.show(Move(before["word"], rules.clue(before["word"], guess["better"])))
                    == before["clue"]
                )


def test_the_two_worst_guesses_lead_and_one_word_missed_twice_counts_once():
    side = analysed("mamma baker glyph crane fudge moist vivid jumbo clerk", "clerk", dealt=True)
    first, second = side["turning_points"]
    missed = [
        n for n, g in enumerate(side["guesses"], 1) if g["better"] == "clerk" and not g["skill"]
    ]
    assert (len(missed) > 1, second["guess"]) == (True, missed[0])
    earlier = [guess["skill"] for guess in side["guesses"][: missed[0] - 1]]
    assert earlier[first["guess"] - 1] == min(earlier)


def test_a_puzzles_last_row_is_coached_on_its_chance_to_win():
    side = analysed("fuzzy vivid jiffy queue match brawl", "catch", COLOURS, limit=6, dealt=True)
    assert side["turning_points"][-1]["guess"] == 6
    assert "only its chance to win" in (why := side["guesses"][-1]["why_better"])
    assert "on average" not in why


def test_a_well_played_game_has_a_best_moment_that_was_the_players_own():
    def side(**options):
        return analysed("store brace lapse argon mixed kefir rhyme", "rhyme", dealt=True, **options)

    assert (side()["turning_points"], side()["best_moment"]["guess"]) == ([], 5)
    assert side(hinted=frozenset({5}))["best_moment"]["guess"] != 5
    assert side(carried=6)["best_moment"]["guess"] == 7


def test_a_dealt_word_is_sought_among_everyday_words_unless_it_has_left_them():
    dealt, chosen = (analysed("banjo baker", "clerk", dealt=dealt) for dealt in (True, False))
    assert dealt["guesses"][0]["left_before"]["familiar"] == len(lexicon.everyday)
    assert (
        dealt["guesses"][1]["left_after"]["rare"] == 0 < chosen["guesses"][1]["left_after"]["rare"]
    )
    for released in ("before", "after", "remaining"):
        assert dealt["guesses"][1][released] == chosen["guesses"][1][released]

    moved = analysed("baker", "clerk", words=lexicon.with_tier(Tier.CRUDE, ["clerk"]), dealt=True)
    assert (moved["everyday_words"], moved["guesses"][0]["left_after"]["rare"] > 0) == (None, True)


@pytest.mark.parametrize(
    ("left", "text"),
    [
        (Left(1200, 3400, ()), "1,200 familiar words and 3,400 rare words"),
        (Left(2, 20, ("clerk", "creek")), "2 familiar words (CLERK and CREEK) and 20 rare words"),
        (Left(0, 2, ("kerfs",)), "2 rare words (including KERFS)"),
    ],
)
def test_familiar_words_are_counted_and_listed_first(left, text):
    review = build_review(lexicon, Case("counts", (), "clerk", 0, None, False))
    assert Commentary(review, "clerk").words_left(left) == text


@pytest.mark.parametrize("rules", [COUNTS, COLOURS])
@pytest.mark.parametrize(
    ("language", "secret", "spelling"),
    [("fr", "ete", "été"), ("ru", "актер", "актёр"), ("fr", "elephant", "éléphant")],
)
def test_a_review_in_another_word_set(rules, language, secret, spelling):
    words = current_lexicon(word_set(language, len(secret)))
    guesses = [next(iter(obscure_words(words.word_set))), *words.everyday[:2], secret]
    side = analysed(" ".join(guesses), secret, rules, words, dealt=True, language=language)
    assert (side["target"], side["spelling"]) == (secret, spelling)
    assert side["guesses"][-1]["outcome"].startswith(spelling.upper())
    field = set(words.everyday)
    for word, guess in zip(guesses, side["guesses"], strict=True):
        assert guess["left_before"]["familiar"] == len(field)
        assert 0 <= guess["skill"] <= 100
        field = {w for w in field if rules.clue(word, w) == rules.clue(word, secret)} - {word}
