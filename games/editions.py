"""Which dictionary a game is played with."""

from dataclasses import dataclass
from functools import lru_cache

from games.models import Edition
from solver.lexicon import Lexicon, Tier, current_lexicon, obscure_words


def current_edition() -> str:
    """The digest of today's dictionary, which is stored the first time a game needs it."""
    lexicon = current_lexicon()
    if not Edition.objects.filter(pk=lexicon.digest).exists():
        Edition.objects.get_or_create(pk=lexicon.digest, defaults={"words": lexicon.dump()})
    return lexicon.digest


def lexicon_of(digest: str) -> Lexicon:
    current = current_lexicon()
    return current if digest == current.digest else _stored_lexicon(digest)


@lru_cache(maxsize=4)
def _stored_lexicon(digest: str) -> Lexicon:
    """The words are the edition's own, but one that is crude today is crude in older games too."""
    stored = Lexicon.parse(Edition.objects.get(pk=digest).words)
    crude = (word for word in current_lexicon().words_of(Tier.CRUDE) if word in stored)
    return stored.with_tier(Tier.CRUDE, crude)


@lru_cache(maxsize=4)
def common_words(digest: str) -> frozenset[str]:
    """The secrets that most people know."""
    lexicon = lexicon_of(digest)
    return frozenset([*lexicon.everyday, *lexicon.words_of(Tier.FAMILIAR)])


@dataclass(frozen=True)
class Guessable:
    """Today's words, the obscure ones included, and those retired since a game was made."""

    digest: str

    def __contains__(self, word: object) -> bool:
        return (
            word in current_lexicon() or word in obscure_words() or word in lexicon_of(self.digest)
        )
