"""An admin's rulings on words: those accepted as guesses, and those no longer dealt.

They lie over the shipped lists, and change no edition. Nothing is cached, so every process obeys a
ruling at once. They are read only to deal a word, or when one is about to be refused.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models.functions import Length

from games.models import WordRuling
from games.signals import word_stopped
from solver.lexicon import Lexicon, Tier, current_lexicon, obscure_words
from solver.word_sets import LENGTHS, Language, WordSet, languages, word_set

Kind, Ruling = WordRuling.Kind, WordRuling.Ruling

# The kind of complaint that each of these upholds.
UPHOLDS: dict[str, str] = {Ruling.ACCEPTED: Kind.REFUSED, Ruling.STOPPED: Kind.DEALT}
FEWEST_TO_DEAL = 10


@dataclass(frozen=True)
class GuessOnly:
    """The words that may be guessed, and are in no lexicon: the obscure and the accepted."""

    word_set: WordSet

    def __contains__(self, word: object) -> bool:
        if word in obscure_words(self.word_set):
            return True
        accepted = WordRuling.objects.filter(
            ruling=Ruling.ACCEPTED, language=self.word_set.language.code
        )
        return self.word_set.can_spell(str(word)) and accepted.filter(word=word).exists()


def stopped(word_set: WordSet) -> frozenset[str]:
    rulings = WordRuling.objects.filter(ruling=Ruling.STOPPED, language=word_set.language.code)
    of_length = rulings.alias(length=Length("word")).filter(length=word_set.length)
    return frozenset(of_length.values_list("word", flat=True))


def dealable(lexicon: Lexicon) -> Sequence[str]:
    """The everyday words that are not stopped, in the lexicon's order."""
    everyday = lexicon.everyday
    if not (barred := stopped(lexicon.word_set)):
        return everyday
    left = [word for word in everyday if word not in barred]
    # `check` keeps more than this, but a later release may have a shorter list.
    return left if len(left) > 1 else everyday


def read_word(typed: str, language: Language) -> str:
    word = language.fold(typed)
    if lacking := next((letter for letter in word if letter not in language.letters), ""):
        raise ValidationError(f"{language.english_name} words have no “{lacking}”.")
    if len(word) not in LENGTHS:
        raise ValidationError(
            f"A word has {LENGTHS[0]} to {LENGTHS[-1]} letters, and that has {len(word)}."
        )
    return word


def check(row: WordRuling, ruling: str) -> None:
    """Refuse a ruling that would do nothing, or leave too little to deal."""
    if ruling not in UPHOLDS:
        return
    word, name = row.word, row.word.upper()
    if row.language not in languages():
        raise ValidationError(f"{name} is in a language that this site no longer has.")
    words = word_set(row.language, len(word))
    lexicon = current_lexicon(words)
    if ruling == Ruling.ACCEPTED:
        if row.kind != Kind.REFUSED or word in lexicon or word in obscure_words(words):
            raise ValidationError(f"{name} can already be guessed.")
    # A second try may be dealt a familiar word.
    elif row.kind != Kind.DEALT or not lexicon.is_as_familiar(word, Tier.FAMILIAR):
        raise ValidationError(f"{name} is not a word that the site deals.")
    elif word in (left := dealable(lexicon)) and len(left) <= FEWEST_TO_DEAL:
        raise ValidationError(
            f"{name} is one of the last {len(left)} words of its language and length, so it stays."
        )


@transaction.atomic
def rule(row: WordRuling, ruling: str) -> WordRuling:
    """`row` need not be saved. Returns the stored one."""
    check(row, ruling)
    stored, _ = WordRuling.objects.update_or_create(
        language=row.language, word=row.word, kind=row.kind, defaults={"ruling": ruling}
    )
    if ruling == Ruling.STOPPED:
        word_stopped.send(None, word=row.word, word_set=word_set(row.language, len(row.word)))
    return stored
