"""Players' feedback on words: that a refused one is real, or that a dealt one should not be."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.lifecycle import lock_player
from accounts.models import Player
from games import rules
from games.editions import Guessable
from games.models import OPEN_STATUSES, Game, WordRuling, WordVote
from games.modes import modes_where
from games.refusals import Refusal
from games.room.state import Room
from games.rulings import UPHOLDS, Kind, Ruling
from games.signals import closing_requested

KEPT = timedelta(days=180)
# Past this many, tidying deletes the oldest.
MOST_KEPT = 20_000


def cast(room: Room, player_id: int, kind: str, typed: str) -> str:
    """Returns the word as it was read. A repeat changes nothing."""
    word = _refused_word(room, typed) if kind == Kind.REFUSED else _dealt_word(room, typed)
    language = room.game.language
    with transaction.atomic():
        if (player := lock_player(player_id)) is None:  # They have just signed in or been deleted.
            raise Refusal("not_seated")
        rows = WordRuling.objects.select_for_update(no_key=True)  # Or tidying could delete it.
        about, _made = rows.get_or_create(language=language, word=word, kind=kind)
        about.votes.get_or_create(player=player, defaults=_embargo(player, word, language))
    return word


def _refused_word(room: Room, typed: str) -> str:
    if not room.duel.started:  # It would be a try at a secret, and much like the one then chosen.
        raise Refusal("not_started")
    word_set = room.game.word_set
    word = word_set.language.fold(typed)
    rules.require_length(word, word_set)
    if not word_set.can_spell(word):
        raise Refusal("bad_request", "`word` must be written in the game's alphabet.")
    # With no target, so that a board's set word is answered as any unknown word is.
    if word in Guessable(room.game):
        raise Refusal("not_available", _("That word can be guessed now. Try it again."))
    return word


def _dealt_word(room: Room, typed: str) -> str:
    if (word := room.duel.fold(typed)) not in room.dealt_words:
        raise Refusal(
            "not_available", _("That is not a word that this game has dealt and shown you.")
        )
    return word


def _embargo(player: Player, word: str, language: str) -> dict[str, Any]:
    """What a vote waits for, if its player met the word where others may still be seeking it.

    Only the vote waits. If the word itself went missing from the list, that would give it away.
    """
    boards = Game.objects.filter(
        seats__player=player,
        language=language,
        mode__in=modes_where(lambda traits: traits.raced or traits.quizzed),
    )
    met = list(boards.filter(seats__secret=word).order_by("-pk"))
    closings = [timezone.now(), *(board.expires_at for board in met if board.expires_at)]
    answers: list[tuple[Any, Any]] = closing_requested.send(
        None, player=player, word=word, language=language
    )
    closings += [moment for _app, moments in answers for moment in moments]
    race_code = next((board.race_code for board in met if board.traits.raced), "")
    return {"counts_from": max(closings), "race_code": race_code}


def listed() -> QuerySet[WordRuling]:
    """All that an admin may see, each word with its number of `players`."""
    racing = Game.objects.filter(deadline_at__isnull=False, status__in=OPEN_STATUSES)
    waiting = Q(votes__race_code__in=racing.exclude(race_code="").values("race_code"))
    counted = Q(votes__counts_from__lte=timezone.now()) & ~waiting
    words = WordRuling.objects.annotate(players=Count("votes", filter=counted))
    return words.filter(Q(players__gt=0) | ~Q(ruling=Ruling.OPEN))


def move(guest: Player, player: Player, **kwargs: Any) -> None:
    """A vote that both have cast is deleted with the guest."""
    guest.word_votes.exclude(about__in=player.word_votes.values("about")).update(player=player)


def export(player: Player, **kwargs: Any) -> dict[str, Any]:
    about = {name: F(f"about__{name}") for name in ("word", "language", "kind")}
    return {"word_feedback": list(player.word_votes.order_by("pk").values("created_at", **about))}


def delete_old() -> int:
    """A ruling that is in force stays. Any other goes with its last vote."""
    surplus = WordVote.objects.order_by("-pk").values("pk")[MOST_KEPT:]
    old = Q(created_at__lt=timezone.now() - KEPT) | Q(pk__in=surplus)
    deleted, _kinds = WordVote.objects.filter(old).delete()
    unflagged = ~Exists(WordVote.objects.filter(about=OuterRef("pk")))
    spent = WordRuling.objects.filter(unflagged).exclude(ruling__in=UPHOLDS)
    with transaction.atomic():
        held = spent.select_for_update(skip_locked=True).values_list("pk", flat=True)
        spent.filter(pk__in=list(held[:MOST_KEPT])).delete()
    return deleted
