"""What rooms, groups and sanctions have to say about linking one guest's browser to another."""

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Link, Player
from chat.models import Decision
from chat.restrictions import longest_of
from clubs.models import Member, Round, is_open
from games.lifecycle import live_seats
from games.models import Seat
from games.refusals import Refusal
from ladder.models import SlowSeek


def worth_keeping(guests: list[Player], found: Link) -> list[Player]:
    others = (guest for guest in guests if guest != found.player)
    left_open = SlowSeek.objects.waiting(timezone.now())
    return [
        guest
        for guest in others
        if guest.seats.exists()
        or guest.memberships.exists()
        or guest.word_lists.exists()
        or left_open.filter(player=guest)
    ]


def are_rivals(guest: Player, others: list[Player]) -> bool:
    """They share a room that is still open for moves, chat or a rematch, or an open race."""
    rooms = live_seats(guest).values("game")
    races = guest.memberships.in_races().filter(is_open("group__race"))
    return (
        Seat.objects.filter(game__in=rooms, player__in=others).exists()
        or Member.objects.filter(group__in=races.values("group"), player__in=others).exists()
    )


def would_spoil_a_quiz(guest: Player, others: list[Player]) -> bool:
    """The guest set a word that one of the others has yet to finish, and still could.

    Two of a quiz's players are no rivals: most often they are one pupil, who joined twice.
    """
    still_open = Round.objects.filter(
        watcher__player=guest, race__quiz__closes_at__gt=timezone.now()
    )
    players = Member.objects.active().filter(player__in=others, group__in=still_open.values("race"))
    return any(
        still_open.filter(race=member.group_id)
        .exclude(entries__in=member.entries.filter(game__ended_at__isnull=False))
        .exists()
        for member in players
    )


def require_no_sanction(guests: list[Player]) -> None:
    """A link neither sheds a sanction, nor passes one on to someone else's games."""
    if any(longest_of(one.pk, Decision.Action.SUSPEND, Decision.Action.MUTE) for one in guests):
        message = _(
            "A moderator has suspended or muted one of these guests. Try again once that ends."
        )
        raise Refusal("forbidden", message)
