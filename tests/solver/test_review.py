from solver.clues import Move
from solver.lexicon import Lexicon, Tier, current_lexicon
from solver.review import review
from solver.review_process import Case
from solver.rulesets import COLOURS, COUNTS
from solver.word_sets import CLASSIC
from tests.support.solving import HARD_TO_SPLIT, worded_review

lexicon = current_lexicon(CLASSIC)
FIVE = dict.fromkeys(["avwxy", "abwxy", "abcxy", "abcdy", "uvwxy"], Tier.EVERYDAY)


def reviewed(guesses, secret, words=lexicon):
    history = [Move(word, COUNTS.clue(word, secret)) for word in guesses.split()]
    return review(words, COUNTS, history, secret)


def test_the_counts_are_those_of_a_plain_filter():
    field = set(lexicon.words)
    for verdict in reviewed("banjo baker moist glyph crane clerk", "clerk"):
        assert verdict.before == len(field)
        field = {w for w in field if COUNTS.clue(verdict.word, w) == verdict.clue} - {verdict.word}
        assert verdict.after == len(field)
        polite = field - set(lexicon.words_of(Tier.CRUDE))
        assert verdict.remaining == (sorted(polite) if len(field) <= 12 else [])


def test_skill_ignores_the_clue_and_luck_follows_it():
    (kind,), (unkind,) = reviewed("stare", "tears"), reviewed("stare", "about")
    assert kind.skill == unkind.skill >= 95
    assert (kind.luck > 95, unkind.luck < 30, kind.better) == (True, True, None)


def test_a_poor_guess_gets_a_better_one_that_really_is():
    (poor,) = reviewed("fuzzy", "clerk")
    assert poor.skill < 70
    assert poor.better in lexicon.everyday
    assert reviewed(poor.better, "clerk")[0].skill >= 98


def test_skill_and_luck_worked_out_by_hand():
    small = Lexicon(FIVE | {"abcde": Tier.GUESS_ONLY, "azzzz": Tier.GUESS_ONLY})
    # AZZZZ splits them 4 to 1, which is 0.722 bits. The best, UVWXY, tells all five apart and wins
    # a fifth of the time: 2.322 + 0.4 bits.
    (likely,), (rare,) = reviewed("azzzz", "abcxy", small), reviewed("azzzz", "uvwxy", small)
    assert (likely.skill, likely.luck, rare.luck) == (27, 40, 90)


def test_a_contradiction_names_the_clue_that_it_ignores():
    verdicts = reviewed("banjo baker fried", "clerk")
    assert [verdict.ruled_out_by for verdict in verdicts] == [None, ("banjo", 0), ("baker", 3)]


def test_with_one_word_left_only_that_word_is_skilful():
    *_, wasted, winning = reviewed("banjo baker glyph crane fudge moist vivid clerk", "clerk")
    assert (wasted.before, wasted.skill, wasted.luck, wasted.better) == (1, 0, None, "clerk")
    assert (winning.won, winning.skill, winning.luck, winning.after) == (True, 100, None, 0)


def test_a_crude_best_split_is_not_offered_or_listed():
    def verdict(tier):
        small = Lexicon(HARD_TO_SPLIT | {"abcde": tier, "zzzzz": Tier.GUESS_ONLY})
        return reviewed("zzzzz", "abdex", small)[0]

    assert verdict(Tier.FAMILIAR).better == "abcde"
    crude = verdict(Tier.CRUDE)
    assert crude.better in HARD_TO_SPLIT
    assert (crude.after, crude.remaining) == (6, sorted(HARD_TO_SPLIT))


def test_a_guess_that_is_newer_than_the_games_dictionary():
    assert reviewed("abcde", "abcdy", Lexicon(FIVE))[0].remaining == ["abcdy"]


def reviewed_puzzle(guesses, hard=False):
    history = [Move(word, COLOURS.clue(word, "catch")) for word in guesses.split()]
    return review(lexicon, COLOURS, history, "catch", guess_limit=6, hard=hard)


def test_the_last_row_is_judged_by_its_chance_to_win():
    could_win = reviewed_puzzle("fuzzy vivid jiffy queue match patch")[-1]
    cannot = reviewed_puzzle("fuzzy vivid jiffy queue match brawl")[-1]
    assert (could_win.skill, could_win.better, cannot.skill) == (100, None, 0)
    assert cannot.better.endswith("atch")


def test_in_hard_mode_only_a_legal_guess_is_better():
    assert not reviewed_puzzle("match patch")[-1].better.endswith("atch")
    verdicts = reviewed_puzzle("match patch batch latch hatch", hard=True)[1:]
    assert all(verdict.better is None or verdict.better.endswith("atch") for verdict in verdicts)


def test_a_guess_from_outside_the_dictionary_is_judged_and_never_suggested():
    # BLMPW is no word, and tells the words that end in ATCH apart better than any that is.
    *_, poor, obscure = reviewed_puzzle("natch fuzzy blmpw")
    assert poor.better in lexicon
    assert obscure.skill == 100


def analysed(guesses, secret, words=lexicon, limit=None, **options):
    moves = tuple(Move(word, COUNTS.clue(word, secret)) for word in guesses.split())
    return worded_review(words, Case("counts", moves, secret, 0, limit, False, **options))


def test_under_common_secrets_only_common_words_are_counted():
    side = analysed("banjo baker glyph", "clerk", common=True)
    field = {*lexicon.everyday, *lexicon.words_of(Tier.FAMILIAR)}
    assert (side["common_words"], side["everyday_words"]) == (len(field), None)
    for guess in side["guesses"]:
        field = {w for w in field if COUNTS.clue(guess["word"], w) == guess["clue"]}
        assert (guess["left_after"]["familiar"], guess["left_after"]["rare"]) == (len(field), 0)
    assert side["guesses"][1]["after"] > side["guesses"][1]["left_after"]["familiar"]


def test_a_rare_word_that_fits_is_no_use_when_secrets_are_common():
    small = Lexicon({"abcde": Tier.FAMILIAR, "edcba": Tier.RARE, "vwxyz": Tier.EVERYDAY})
    side = analysed("vwxyz edcba", "abcde", small, common=True)
    assert side["guesses"][1]["why_better"].startswith("ABCDE was the only familiar word")
    assert "only common secrets" in side["turning_points"][0]["deductions"][-1]["text"]
    assert analysed("vwxyz edcba", "abcde", small)["guesses"][1]["skill"] > 0


def test_a_common_secret_that_has_left_the_lists_is_sought_among_all_words():
    side = analysed("baker", "clerk", lexicon.with_tier(Tier.CRUDE, ["clerk"]), common=True)
    assert (side["common_words"], side["guesses"][0]["left_after"]["rare"] > 0) == (None, True)


def test_a_last_guess_is_worth_only_its_chance_to_draw():
    small = Lexicon(HARD_TO_SPLIT | {"abcde": Tier.GUESS_ONLY})

    def last(word):
        side = analysed(word, "abdex", small, limit=1, equal_turns=True)
        return side["guesses"][0] | {"praised": side["best_moment"] is not None}

    probe, miss, hit = last("abcde"), last("fghij"), last("abdex")
    assert analysed("abcde", "abdex", small)["guesses"][0]["skill"] > 70
    assert (probe["skill"], probe["luck"], probe["better"] in HARD_TO_SPLIT) == (0, None, True)
    assert "only its chance to draw" in probe["why_better"]
    # One chance in five: a miss ties with four fifths of the outcomes, and a hit beats them.
    assert (miss["skill"], miss["luck"], miss["praised"]) == (100, 40, False)
    assert (hit["skill"], hit["luck"], hit["praised"]) == (100, 90, True)
