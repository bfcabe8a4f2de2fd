"""Which dictionary a game is played with."""

from dataclasses import dataclass, field
from functools import lru_cache

from games.models import Edition, Game
from games.rulings import GuessOnly
from solver.lexicon import Lexicon, Tier, current_lexicon, obscure_words
from solver.word_sets import WordSet


def current_edition(word_set: WordSet) -> str:
    """The digest of today's dictionary, which is stored the first time a game needs it."""
    lexicon = current_lexicon(word_set)
    if not Edition.objects.filter(pk=lexicon.digest).exists():
        Edition.objects.get_or_create(pk=lexicon.digest, defaults={"words": lexicon.dump()})
    return lexicon.digest


def lexicon_of(game: Game) -> Lexicon:
    return lexicon_in(game.edition_id, game.word_set)


def lexicon_in(digest: str, word_set: WordSet) -> Lexicon:
    current = current_lexicon(word_set)
    return current if digest == current.digest else _stored_lexicon(digest, word_set)


@lru_cache(maxsize=8)
def _stored_lexicon(digest: str, word_set: WordSet) -> Lexicon:
    """The words are the edition's own, but one that is crude today is crude in older games too."""
    stored = Lexicon.parse(Edition.objects.get(pk=digest).words, word_set)
    crude = (word for word in current_lexicon(word_set).words_of(Tier.CRUDE) if word in stored)
    return stored.with_tier(Tier.CRUDE, crude)


@dataclass(frozen=True)
class Common:
    """The secrets that most people know."""

    game: Game

    def __contains__(self, word: object) -> bool:
        return lexicon_of(self.game).is_as_familiar(str(word), Tier.FAMILIAR)


@dataclass(frozen=True)
class Guessable:
    """Today's words, obscure or accepted ones too, and those retired since a game was made."""

    game: Game
    # The word to be found, which its setter need not have taken from the dictionary.
    target: str | None = field(default=None, repr=False)

    def __contains__(self, word: object) -> bool:
        word_set = self.game.word_set
        if word in current_lexicon(word_set) or word in obscure_words(word_set):
            return True
        # The rulings come last, as they cost a query.
        return word == self.target or word in lexicon_of(self.game) or word in GuessOnly(word_set)
