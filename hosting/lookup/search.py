"""Finding players by any name that they use or have used, and games and groups by code."""

import re

from django.db.models import Q, QuerySet

from accounts.models import FormerGuestName, FormerName, Player, User
from accounts.names import pattern_of
from clubs.models import Club, FormerCode, Group, Member, Quiz
from games.codes import read_code
from games.models import Seat

MOST_WORDS = 6
LONGEST_WORD = 60
# A seat's `known_as` is a nickname and then its club's name, in brackets.
_BEFORE_THE_CLUB = r".* \("


def patterns_in(typed: str) -> list[str]:
    """One for each word."""
    words = typed.replace('"', " ").split()[:MOST_WORDS]
    return [pattern for word in words if (pattern := pattern_of(word[:LONGEST_WORD]).strip())]


def matches(name: str, patterns: list[str]) -> bool:
    return any(re.search(pattern, name) for pattern in patterns)


def players_named(typed: str) -> QuerySet[Player]:
    """Each word must be in one of their names.

    An email address must be whole, or staff who may not see it could spell it out.
    """
    if "@" in typed and (holders := Player.objects.filter(user__email__iexact=typed.strip())):
        return holders
    patterns = patterns_in(typed)
    players = Player.objects.all() if patterns else Player.objects.none()
    for pattern in patterns:
        users = User.objects.filter(username__regex=pattern)
        seats = Seat.objects.exclude(known_as="").filter(known_as__regex=pattern + _BEFORE_THE_CLUB)
        players = players.filter(
            Q(guest_name__regex=pattern)
            | Q(user__in=users)
            | Q(user__in=FormerName.objects.filter(name__regex=pattern).values("user"))
            | Q(pk__in=FormerGuestName.objects.filter(name__regex=pattern).values("player"))
            | Q(pk__in=Member.objects.filter(nickname__regex=pattern).values("player"))
            | Q(pk__in=seats.values("player"))
        )
    return players


def groups_called(typed: str) -> QuerySet[Group]:
    """By code, link, name or title. A club's old links find it too."""
    code = read_code(typed) or ""
    found = Q(code=code) | Q(pk__in=FormerCode.objects.filter(code=code).values("group"))
    if patterns := patterns_in(typed):
        clubs = Club.objects.filter(*(Q(name__regex=pattern) for pattern in patterns))
        quizzes = Quiz.objects.filter(*(Q(title__regex=pattern) for pattern in patterns))
        found |= Q(pk__in=clubs.values("pk")) | Q(pk__in=quizzes.values("pk"))
    return Group.objects.filter(found)
