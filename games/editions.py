"""Which dictionary a game is played with."""

from dataclasses import dataclass
from functools import lru_cache

from games.models import Edition
from solver.lexicon import Lexicon, current_lexicon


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
    return Lexicon.parse(Edition.objects.get(pk=digest).words)


@dataclass(frozen=True)
class Guessable:
    """Today's words, and those retired since a game was made."""

    digest: str

    def __contains__(self, word: object) -> bool:
        return word in current_lexicon() or word in lexicon_of(self.digest)
