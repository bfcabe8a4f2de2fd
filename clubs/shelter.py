"""Who is offered no strangers, because a quiz or a race brought them here."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Player
from clubs.models import Member, is_open
from games.models import Game


def is_sheltered(player: Player | None) -> bool:
    """Whether pages should offer them no strangers, as they may be a child in a class."""
    return player is not None and shelters_of(player.pk).exists()


def shelters_of(player_id: int) -> QuerySet[Member]:
    """Their places in open quizzes and races, if a link to one, or to its club, brought them here.

    It did not if they have a game from before they joined any, or have ever met a stranger.
    """
    theirs = Member.objects.filter(player=player_id, leads=False)
    playing = theirs.filter(group__race__isnull=False)
    ways_in = theirs.filter(
        Q(pk__in=playing) | Q(group__in=playing.values("group__race__for_club"))
    )
    came_after = ~Exists(ways_in.filter(joined_at__lt=OuterRef("created_at")))
    games = Game.objects.filter(
        Q(strangers=True) | came_after, seats__player=player_id, race_code=""
    )
    return theirs.active().filter(is_open("group__race"), ~Exists(games))
