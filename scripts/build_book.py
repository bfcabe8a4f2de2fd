"""Rebuild Level 3's book in solver/data. Run it for each rule set after the word lists change."""

import argparse

from solver.book import book_path
from solver.book_search import build_book
from solver.lexicon import current_lexicon
from solver.rulesets import RULE_SETS
from solver.word_sets import DEFAULT_LANGUAGE, DEFAULT_LENGTH, LENGTHS, languages, word_set

OPENINGS = 8


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", choices=RULE_SETS, default="counts")
    parser.add_argument("--language", choices=languages(), default=DEFAULT_LANGUAGE)
    parser.add_argument("--length", type=int, choices=LENGTHS, default=DEFAULT_LENGTH)
    parser.add_argument("--width", type=int, default=32, help="guesses compared at each position")
    parser.add_argument("--tried", type=int, default=14, help="openings planned in full")
    options = parser.parse_args()
    words = word_set(options.language, options.length)
    lexicon, rules = current_lexicon(words), RULE_SETS[options.rules]
    book = build_book(lexicon, rules, width=options.width, tried=options.tried, kept=OPENINGS)
    book.save(book_path(words, rules))
    openings = [lexicon.words[guess] for guess in book.guesses[: book.openings]]
    print(f"{len(book.guesses)} positions, opening with {', '.join(openings)}")


if __name__ == "__main__":
    main()
