"""A quiz's words: setting them, dealing each player their next board, and closing.

A quiz is a race that nobody has to attend. Its rounds are all made at once, with the setter as
their watcher, and never start or end. A player is dealt one board at a time, when they ask, and
it expires when the quiz closes.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from chat.models import Decision
from chat.restrictions import require_free_of
from clubs import rounds
from clubs.changes import acting
from clubs.models import Entry, Member, Quiz, Race, Round
from games.models import OPEN_STATUSES, Game
from games.modes import Mode
from games.refusals import Refusal
from games.rulings import GuessOnly
from lists.words import Word, read_word
from solver.lexicon import current_lexicon
from solver.word_sets import Language

MOST_WORDS = 30
MOST_PLAYERS = 200
DAYS = (1, 7, 30)


def read_words(
    typed: Sequence[tuple[str, str]],
    language: Language,
    noun: str = Quiz.noun,
    most: int = MOST_WORDS,
) -> list[Word]:
    """From words and their hints. One that is given again counts once, as it does in a list."""
    if not 1 <= len(typed) <= most:
        raise Refusal("bad_request", f"A {noun} has 1 to {most} `words`.")
    words: dict[str, Word] = {}
    for number, (text, hint) in enumerate(typed, start=1):
        word = read_one_word(text, hint, language, number)
        words.setdefault(word.word, word)
    return list(words.values())


def read_one_word(text: str, hint: str, language: Language, number: int | None = None) -> Word:
    try:
        return read_word(text, hint, language)
    except Refusal as refusal:
        if number is None:
            which = _("Your word cannot be used.")
        else:
            # Translators: `words` is the name of a field, and stays as it is.
            which = _("Word %(number)s of `words` cannot be used.") % {"number": number}
        raise Refusal("bad_request", f"{which} {refusal.message}") from None


def set_words(quiz: Quiz, setter: Member, words: Sequence[Word]) -> None:
    Round.objects.bulk_create(
        Round(race=quiz, number=number, dealt=False, watcher=setter, **asdict(word))
        for number, word in enumerate(words, start=1)
    )


def correct(quiz: Quiz, setter: Member, number: int, text: str, hint: str | None) -> None:
    """Mend a typo, so that a link that has been shared still works. With no hint, it is kept."""
    with acting(setter, as_leader=True):
        require_open(quiz)
        require_free_of(setter.player_id, Decision.Action.MUTE, Decision.Action.SUSPEND)
        if (round_ := quiz.rounds.filter(number=number).first()) is None:
            raise Refusal("bad_request", "No word of this quiz has that `number`.")
        if round_.entries.exists():
            raise Refusal("not_available", _("Someone has already begun that word, so it stays."))
        word = read_one_word(text, round_.hint if hint is None else hint, quiz.word_set.language)
        if quiz.rounds.filter(word=word.word).exclude(pk=round_.pk).exists():
            raise Refusal("bad_request", _("This quiz already has that word."))
        quiz.rounds.filter(pk=round_.pk).update(**asdict(word))


def unknown_words(quiz: Quiz) -> set[str]:
    """Those that the dictionary lacks. They are allowed, but may be typos."""
    return {round_.word for round_ in quiz.rounds.all() if not _is_in_dictionary(round_)}


def _is_in_dictionary(round_: Round) -> bool:
    word, word_set = round_.word, round_.word_set
    return word in current_lexicon(word_set) or word in GuessOnly(word_set)


def closings(player: Player, word: str, language: str, **kwargs: Any) -> list[datetime]:
    """When each quiz closes in which the player has set this word."""
    theirs = Quiz.objects.filter(
        language=language, rounds__word=word, rounds__watcher__player=player
    )
    return list(theirs.values_list("closes_at", flat=True))


def mark_seen(quiz: Quiz) -> None:
    """Call it before the table is read, so that a result which comes meanwhile is still news."""
    Quiz.objects.filter(pk=quiz.pk).update(seen_at=timezone.now())


def require_open(quiz: Quiz) -> None:
    quiz.refresh_from_db(fields=["closes_at"])
    if quiz.has_closed:
        raise Refusal("expired", _("This quiz has closed."), title=_("This quiz has closed"))


def next_board(quiz: Quiz, member: Member) -> Game | None:
    """The one that is open, or else a new one. There is none once every word has been played."""
    with acting(member):
        if member.leads:
            raise Refusal("not_available", _("You set this quiz, so you know its words."))
        round_ = quiz.rounds.exclude(entries__member=member).order_by("number").first()
        board = Game.objects.filter(entry__member=member, status__in=OPEN_STATUSES).first()
        if not (board or round_):
            return None
        require_open(quiz)
        if board or round_ is None:
            return board
        require_free_of(member.player_id, Decision.Action.SUSPEND)
        return rounds.deal_board(round_, member, Mode.QUIZ, expires_at=quiz.closes_at)


def close(quiz: Quiz, setter: Member) -> None:
    with acting(setter, as_leader=True), suppress(Refusal):
        require_open(quiz)
        shut(quiz)


def delete(quiz: Quiz, setter: Member) -> None:
    with acting(setter, as_leader=True):
        discard(quiz)


def shut(quiz: Quiz) -> None:
    """The quiz must be locked."""
    quiz.closes_at = timezone.now()
    quiz.save(update_fields=["closes_at"])
    rounds.withdraw(_entries_of(quiz))


def discard(quiz: Race) -> None:
    """Each player keeps their own boards. The quiz must be locked."""
    rounds.withdraw(_entries_of(quiz))
    quiz.delete()


def _entries_of(quiz: Race) -> QuerySet[Entry]:
    return Entry.objects.filter(round__race=quiz)
