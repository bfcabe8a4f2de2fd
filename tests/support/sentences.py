"""A reader who believes nothing: it checks the English of a reason against every bag of letters.

It shares no code with the solver. Each claim must follow from what its own sentence names, the
letters already said to be out, and for "that" or "then" the claims just before it. "So" carries on
from the sentence before, and "We know" into the one after. Whatever a sentence relies on must
have been shown earlier. A sentence that it cannot read fails.
"""

import re
from functools import lru_cache
from itertools import combinations_with_replacement

import numpy as np

NUMBERS = "none one two three four five six seven eight nine ten".split()
ORDINALS = {"second": 2, "third": 3}
ONE = rf"(?:a (?:{'|'.join(ORDINALS)}) )?[A-ZА-Я]\b(?: number \d)?"
SOME = rf"{ONE}(?:(?:, | and | or ){ONE})*"
SHORTHAND = {
    "<letters>": f"({SOME})",
    "<word>": "([A-ZА-Я]{3,})",
    "<n>": rf"(\d+|{'|'.join(NUMBERS)})",
    "<is>": "(?:is|are)",
    "<state>": "(in|out|not in)(?: the word)?",
}


def number(text):
    return int(text) if text.isdigit() else NUMBERS.index(text.lower())


def copies(text):
    """As pairs such as ("E", 2), for a second E."""
    found = []
    for name in re.findall(ONE, text or ""):
        if name[-1].isdigit():
            found.append((name[0], int(name[-1])))
        else:
            found.append((name[-1], ORDINALS[name.split()[1]] if name[1:] else 1))
    return found


def spelling(word):
    return {(letter, n + 1) for letter in word for n in range(word.count(letter))}


@lru_cache(maxsize=8)
def counts(alphabet, length):
    """How many of each letter every bag holds."""
    bags = np.array([*combinations_with_replacement(range(len(alphabet)), length)], np.int8)
    return {c: (bags == n).sum(axis=1, dtype=np.int8) for n, c in enumerate(alphabet.upper())}


def held(some, bags):
    """How many of these copies each bag holds."""
    nothing = np.zeros_like(next(iter(bags.values())))
    return sum(((bags[letter] >= n).view(np.int8) for letter, n in some), nothing)


def fitting(history, alphabet):
    """How many of each letter every bag that gives these clues holds."""
    bags = counts(alphabet, len(history[0].word))
    fits = np.all([held(spelling(word.upper()), bags) == clue for word, clue in history], axis=0)
    return {letter: bags[letter.upper()][fits] for letter in alphabet}


def verdict_of(history, letter, alphabet):
    has = fitting(history, alphabet)[letter] > 0
    return "in" if has.all() else None if has.any() else "out"


CLAUSES = []


def clause(pattern):
    """The first pattern that matches is the one that counts."""
    for short, long in SHORTHAND.items():
        pattern = pattern.replace(short, long)
    first_letter = re.sub("^[a-z]", lambda found: f"[{found[0]}{found[0].upper()}]", pattern)

    def register(check):
        CLAUSES.append((re.compile(rf"{first_letter}(?:[.:]$|,? and,? |, )"), check))
        return check

    return register


def check_reason(history, text, letter, verdict, alphabet):
    """Returns whether it had steps."""
    reader = Reader(history, alphabet)
    for sentence in re.split(r"(?<=[.:]) ", text):
        try:
            reader.read(sentence)
        except AssertionError as error:
            raise AssertionError(f"{sentence!r} in {text!r}") from error
    assert not reader.suppositions
    assert reader.facts[letter.upper(), 1] == (verdict == "in")
    return reader.has_steps


class Reader:
    def __init__(self, history, alphabet):
        self.clues = {word.upper(): clue for word, clue in history}
        self.length = len(history[0].word)
        self.counts = counts(alphabet, self.length)
        self.everything = self.held([]) == 0
        # Whether each copy is in, and the bags that agree with each claim, as told so far.
        self.facts, self.claims = {}, []
        self.suppositions, self.failed, self.has_steps = [], False, True
        # The cases that are still to be tried, once there are any.
        self.ways = None
        # The letters of the guesses that are being added up, and how many of them must be in.
        self.counted, self.count, self.counted_words = set(), 0, []
        # The bags that agree with the sentence so far, and with what it was told to remember.
        self.bags = self.recalled = self.everything
        # Whether the sentence before named the guesses that settle some letters.
        self.citing = False

    def read(self, sentence):
        recalled, self.recalled = self.recalled, self.everything
        self.citing = self.citing and sentence.startswith("We know")
        if not (self.citing or re.match("So |But the word", sentence)):
            self.bags = self.held([copy for copy, is_in in self.facts.items() if not is_in]) == 0
            if not re.match("[A-ZА-Я]{3}|Some letters", sentence):
                self.recall_claims()
        self.bags = self.bags & recalled
        self.beside = []
        while sentence:
            found, check = next(
                ((found, check) for form, check in CLAUSES if (found := form.match(sentence))),
                (None, None),
            )
            assert found, f"Cannot read: {sentence}"
            check(self, *found.groups())
            sentence = sentence[found.end() :]

    def recall_claims(self):
        self.bags = np.all([self.bags, *self.claims[-3:]], axis=0)

    def held(self, some):
        return held(some, self.counts)

    def score(self, word):
        return self.held(spelling(word))

    def are(self, some, is_in):
        return self.held(some) == (len(some) if is_in else 0)

    def claim(self, bags):
        assert not self.failed
        assert bags[self.bags].all()
        self.claims.append(bags)

    def learn(self, some, is_in):
        for letter, n in some:
            implied = range(1, n + 1) if is_in else range(n, self.length + 1)
            self.facts |= {(letter, each): is_in for each in implied}

    def without_those_out(self, some):
        return {copy for copy in some if self.facts.get(copy) is not False}

    @clause("this one is tricky")
    def no_steps(self):
        self.has_steps = False

    @clause(r"(No|Every) choice of <n> letters that scores (.*) includes <letters>")
    def every_choice(self, which, length, scores, letter):
        assert not self.has_steps
        assert number(length) == self.length
        for word, clue in re.findall(r"([A-ZА-Я]+) (\d)", scores):
            self.scored(word, clue)
        self.claim(self.are(copies(letter), which == "Every"))

    @clause("some letters are already settled by ([A-ZА-Я, and]+)")
    def already(self, words):
        for word in re.findall("[A-ZА-Я]+", words):
            self.scored(word, str(self.clues[word]))
        self.citing = True

    @clause("we know that <letters> <is> <state>")
    def we_know(self, letters, state):
        if self.citing and not all(copy in self.facts for copy in copies(letters)):
            self.so(letters, state)
        self.given(letters, state)
        self.recalled = self.are(copies(letters), state == "in")

    # Suppositions

    @clause("suppose <letters> were <state>")
    def suppose(self, letter, state):
        self.suppositions.append((copies(letter), state == "in", dict(self.facts)))
        self.learn(copies(letter), state == "in")

    @clause("now try <letters> both ways")
    def split(self, letter):
        self.ways = {(letter, "in"), (letter, "out")}
        self.at_the_split = dict(self.facts), list(self.claims)

    @clause("if <letters> is <state>")
    def case(self, letter, state):
        assert self.failed == (len(self.ways) == 1)
        self.ways.remove((letter, state))
        facts, claims = self.at_the_split
        self.facts, self.claims, self.failed = dict(facts), list(claims), False
        self.learn(copies(letter), state == "in")

    @clause("both ways fail")
    def both_ways_fail(self):
        assert self.failed
        assert self.ways == set()
        self.ways = None

    def the_opposite(self, letter, state):
        supposed, was_in, self.facts = self.suppositions.pop()
        assert self.ways is None
        assert (copies(letter), state == "in") == (supposed, not was_in)
        self.learn(supposed, not was_in)

    # What a sentence relies on

    @clause("((?:[A-ZА-Я]{3,}(?:, | and ))+[A-ZА-Я]{3,}) each scored 0")
    def zeros(self, words):
        for word in re.findall("[A-ZА-Я]+", words):
            self.scored(word, "0")

    @clause(r"<word> scored <n>(?=\.)")
    def first_count(self, word, clue):
        self.scored(word, clue)
        self.counted, self.count, self.counted_words = spelling(word), number(clue), [word]

    @clause("<word> scored <n>")
    def scored(self, word, clue):
        assert self.clues[word] == number(clue)
        self.word = word
        self.bags = self.bags & (self.score(word) == number(clue))

    @clause("with <letters> (out)")
    def given(self, letters, state="in"):
        assert all(self.facts.get(copy) == (state == "in") for copy in copies(letters))
        self.bags = self.bags & self.are(copies(letters), state == "in")

    @clause("(?:But w|W)ith <letters>")
    def given_in(self, letters):
        self.given(letters)
        self.beside = copies(letters)

    def those_are(self, letters):
        self.given(letters)
        assert set(copies(letters)) <= spelling(self.word)
        assert len(copies(letters)) == self.clues[self.word]

    @clause("only <letters> <is> left")
    def left(self, letters):
        self.listed = copies(letters)
        assert self.without_those_out(spelling(self.word)) == set(self.listed)

    @clause("<word>'s <n> comes from <letters>")
    def score_is(self, word, clue, letters):
        self.scored(word, clue)
        self.those_are(letters)

    @clause("<word>'s <n> can only be <letters>")
    def can_only_be(self, word, clue, letters):
        self.scored(word, clue)
        self.left(letters)
        self.so_they_are()

    @clause("but without <letters> it would get at most <n>")
    def without(self, letter, most):
        ((name, n),) = copies(letter)
        left = self.without_those_out(spelling(self.word))
        assert sum(other != name or m < n for other, m in left) == number(most)

    @clause("but <letters> would give it <n>")
    def would_give_it(self, letters, score):
        assert len(set(copies(letters)) & spelling(self.word)) == number(score)
        assert number(score) > self.clues[self.word]
        self.bags = self.bags & self.are([c for c in copies(letters) if self.facts.get(c)], True)

    # Two guesses compared

    @clause("going from <word> to <word> swaps <letters> for <letters>")
    def swaps(self, one, other, lost, gained):
        assert set(copies(lost)) == spelling(one) - spelling(other)
        assert set(copies(gained)) == spelling(other) - spelling(one)
        self.pair = one, other

    @clause("the score (?:drops from <n> to|stays at) <n>(, as far as it could)?")
    def score_changes(self, before, after, fully):
        lost = spelling(self.pair[0]) - spelling(self.pair[1])
        assert not fully or number(before) - number(after) == len(lost)
        self.scored(self.pair[0], before or after)
        self.scored(self.pair[1], after)
        self.claims.append(self.bags)

    @clause("<word>'s <n> and <word>'s <n> add up to <n>")
    def add_up(self, one, first, other, second, total):
        self.scored(one, first)
        self.scored(other, second)
        assert number(first) + number(second) == number(total)
        self.total, self.added = number(total), spelling(one) | spelling(other)
        self.shared = spelling(one) & spelling(other)

    @clause("but the word has only <n> letters?(?: besides <letters>)?")
    def room(self, room, besides):
        self.given(besides)
        assert self.total > number(room)
        assert number(room) + len(copies(besides)) == self.length
        if self.added:
            assert not set(copies(besides)) & self.added
            self.claims.append(self.bags)
        else:
            assert not besides
            self.failed = True

    @clause("only <letters> can count twice")
    def can_count_twice(self, letters):
        self.listed = copies(letters)
        assert self.without_those_out(self.shared) == set(self.listed)

    @clause("so (?:at least <n> of )?<letters> must count twice")
    def must_count_twice(self, least, letters):
        self.recall_claims()
        assert set(copies(letters)) <= self.shared
        self.needs(least, letters)

    @clause("that (?:uses up|is <n> of) <word>'s <n>")
    def uses_up(self, part, word, clue):
        assert (self.score(word)[self.bags] >= number(part or clue)).all()
        self.scored(word, clue)

    @clause("to reach <n>, <word> then needs (?:at least <n> of )?<letters>")
    def to_reach(self, clue, word, least, letters):
        self.scored(word, clue)
        assert set(copies(letters)) <= spelling(word)
        self.needs(least, letters)

    # Counting the letters of the word

    @clause("shares (?:no letter|only <letters>) with ([A-ZА-Я]+(?: or [A-ZА-Я]+)?)")
    def shares(self, letters, earlier):
        assert earlier.split(" or ") == self.counted_words
        shared = spelling(self.word) & self.counted
        assert self.without_those_out(shared) <= set(copies(letters)) <= shared
        if not letters:
            self.adds(str(self.clues[self.word]))

    @clause("so it adds at least <n> more letters?")
    def adds(self, more):
        self.claim(self.held(spelling(self.word) - self.counted) >= number(more))
        self.counted |= spelling(self.word)
        self.counted_words.append(self.word)
        self.count += number(more)

    @clause("So <word>'s <n> adds at least <n> more, from <letters>")
    def adds_from(self, word, clue, more, letters):
        self.recall_claims()
        self.scored(word, clue)
        assert not set(copies(letters)) & self.counted
        self.claim(self.held(copies(letters)) >= number(more))
        self.counted |= spelling(word)
        self.counted_words.append(word)
        self.count += number(more)

    @clause("that is (all )?<n> letters?")
    def that_is(self, every, total):
        if len(self.beside) == number(total):
            self.counted, self.count = set(), 0
        assert not set(self.beside) & self.counted
        assert self.count + len(self.beside) == number(total)
        assert bool(every) == (number(total) == self.length)
        self.bags = self.bags & (self.held(self.counted) >= self.count)
        self.total, self.added = number(total), set()

    # Conclusions

    @clause("so <letters> <is> <state>")
    def so(self, letters, state):
        if self.failed:
            return self.the_opposite(letters, state)
        self.claim(self.are(copies(letters), state == "in"))
        return self.learn(copies(letters), state == "in")

    def so_they_are(self):
        self.claim(self.are(self.listed, True))
        self.learn(self.listed, True)

    @clause("so at (least|most) <n> of <letters> <is> in")
    def so_some(self, limit, n, letters):
        assert 0 < number(n) < len(copies(letters))
        some = self.held(copies(letters))
        self.claim(some >= number(n) if limit == "least" else some <= number(n))

    def needs(self, least, letters):
        return self.so_some("least", least, letters) if least else self.so(letters, "in")

    @clause("but then <word> (?:could score only|would score) <n>, not <n>")
    def too_low(self, word, most, clue):
        self.claim(self.score(word) <= number(most))
        self.failed = number(most) < number(clue) == self.clues[word]

    @clause("(?:But <letters>|But that|that) would give <word> <n>, and it scored <n>")
    def too_high(self, letters, word, least, clue):
        self.given(letters)
        self.claim(self.score(word) >= number(least))
        self.failed = number(least) > number(clue) == self.clues[word]
