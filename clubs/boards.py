"""What a race or a quiz adds to the view of one of its boards: the hint, and the way on."""

from typing import Any

from django.db.models import Count
from django.utils import timezone

from clubs.models import Entry, Member, Round
from games.room.state import Room
from games.room.view_types import Quiz


def describe(room: Room, **kwargs: Any) -> dict[str, Any]:
    """One query for a move, and none if the site chose the word. A board outlasts its round."""
    if not (room.traits.raced or room.traits.quizzed) or room.seats[1].dealt:
        return {}
    rounds = Round.objects.filter(entries__game=room.game.pk)
    if room.traits.raced:
        return {"word_hint": next(iter(rounds.values_list("hint", flat=True)), "")}
    wanted = "hint", "number", "race", "race__quiz__title", "race__quiz__closes_at"
    found = list(rounds.values_list(*wanted).annotate(Count("race__rounds")))
    if not found:
        return {"word_hint": "", "quiz": None}
    hint, number, quiz_id, title, closes_at, words = found[0]
    is_closed = timezone.now() >= closes_at
    quiz: Quiz = {
        "code": room.game.race_code,
        "title": title,
        "number": number,
        "words": words,
        "closed": is_closed,
        "more": bool(room.duel.ending) and not is_closed and _has_more(room, quiz_id, words),
    }
    return {"word_hint": hint, "quiz": quiz}


def _has_more(room: Room, quiz_id: int, words: int) -> bool:
    """By the player and not the board's number, since they may come back to an early board."""
    member = Member.objects.active().filter(
        group=quiz_id, player__in=[room.seats[0].player_id], leads=False
    )
    played = Entry.objects.filter(member__in=member, game__ended_at__isnull=False)
    return played.count() < words and member.exists()
