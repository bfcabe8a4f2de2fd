"""This app's part of a player's inbox: their quizzes, races and clubs.

The home page may be on a projector, so nothing here reads a word or a hint.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import Player
from clubs import shelter
from clubs.models import Club, Entry, Member, Quiz, Race, Round, is_open
from clubs.offers import OFFERED_FOR, quizzes_on_offer, races_on_offer
from games.live import broadcast
from games.room.state import Room
from games.rules import Status
from games.stats.inbox import MOST_LISTED, ListedClub, ListedQuiz, ListedRace, topic_of
from lists.models import WordList


def list_for_inbox(player_id: int, **kwargs: Any) -> dict[str, Any]:
    theirs = Member.objects.active().filter(player=player_id)
    has = Exists(theirs), Exists(WordList.objects.filter(owner=player_id))
    in_groups, has_lists = Player.objects.filter(pk=player_id).values_list(*has).first() or (0, 0)
    if not in_groups:  # Most players are in none, and the full query is slow to build.
        return {"has_lists": bool(has_lists)}

    untried = _untried_by(player_id)
    members: list[Any] = list(
        theirs.filter(
            is_open("group__race")
            | Q(group__club__isnull=False)
            | Q(group__race__quiz__isnull=False)
        )
        .annotate(
            has_a_race=Exists(races_on_offer().filter(for_club=OuterRef("group"))),
            has_a_quiz=Exists(untried.filter(for_club=OuterRef("group"))),
            is_sheltered=Exists(shelter.shelters_of(player_id)),
        )
        .select_related("group__club", "group__race")
        .order_by("-joined_at")
    )
    clubs = [member for member in members if member.group.code.startswith(Club.initial)]
    races = [member for member in members if member.group.code.startswith(Race.initial)]
    quizzes = []
    if any(one.has_a_quiz or one.group.code.startswith(Quiz.initial) for one in members):
        quizzes = describe(quizzes_of(player_id)[:MOST_LISTED], player_id)
    return {
        "clubs": [ListedClub(one.group.code, one.group.club.name, one.has_a_race) for one in clubs],
        "races": [_describe_race(member) for member in races],
        "quizzes": sorted(quizzes, key=_urgency),
        "has_lists": has_lists,
        "sheltered": any(member.is_sheltered for member in members),
    }


def _describe_race(member: Member) -> ListedRace:
    race = member.group.race
    is_on = max(race.active_at, member.joined_at) > timezone.now() - OFFERED_FOR
    return ListedRace(race.code, race.rules, is_on)


def _urgency(quiz: ListedQuiz) -> tuple[int, float]:
    """Those to finish, then those to begin, by deadline. The rest stay with the latest first."""
    if quiz.words_left:
        return 0 if quiz.joined else 1, quiz.closes_at.timestamp()
    return 2 if quiz.new_results else 3, 0


def quizzes_of(player_id: int) -> QuerySet[Quiz]:
    """Those that they set or joined, and those that their clubs offer them, the latest first."""
    groups = Member.objects.active().filter(player=player_id).values("group")
    offered = _untried_by(player_id).filter(for_club__in=groups)
    # Apart, each is found by an index.
    found = [*groups.values_list("group", flat=True), *offered.values_list("pk", flat=True)]
    return Quiz.objects.filter(pk__in=found).order_by("-created_at", "-pk")


def _untried_by(player_id: int) -> QuerySet[Quiz]:
    """One that they have left is not offered again."""
    return (
        quizzes_on_offer().filter(closes_at__gt=timezone.now()).exclude(members__player=player_id)
    )


def describe(quizzes: Iterable[Quiz], player_id: int) -> list[ListedQuiz]:
    """As they stand for this player, in the same few queries however many there are."""
    if not (quizzes := list(quizzes)):
        return []
    members = Member.objects.active().filter(group__in=quizzes)
    setters = {member.group_id: member for member in members.filter(leads=True)}
    joined = set(members.filter(player=player_id).values_list("group", flat=True))
    words = dict(Round.objects.filter(race__in=quizzes).values_list("race").annotate(Count("pk")))
    ended = Entry.objects.filter(member__player=player_id, game__ended_at__isnull=False)
    played = Counter(ended.values_list("round__race", flat=True))
    news = Counter(new_results([player_id]).values_list("round__race", flat=True))
    listed = []
    for quiz in quizzes:
        if quiz.pk not in setters or quiz.pk not in words:  # It has just been deleted.
            continue
        setter = setters[quiz.pk]
        is_yours = setter.player_id == player_id
        listed.append(
            ListedQuiz(
                code=quiz.code,
                title=quiz.title,
                setter=setter.nickname,
                is_yours=is_yours,
                joined=quiz.pk in joined,
                words=words[quiz.pk],
                words_left=0 if is_yours or quiz.has_closed else words[quiz.pk] - played[quiz.pk],
                new_results=news[quiz.pk],
                set_at=quiz.created_at,
                closes_at=quiz.closes_at,
                closed=quiz.has_closed,
            )
        )
    return listed


def new_results(setter_ids: Iterable[int]) -> QuerySet[Entry]:
    """A result is a player who has got to the end, so these are the boards of last words."""
    return Entry.objects.filter(
        round__in=_last_rounds().filter(watcher__player__in=setter_ids),
        member__state=Member.State.ACTIVE,
        game__status=Status.FINISHED,
        game__ended_at__gt=F("round__race__quiz__seen_at"),
    )


def _last_rounds() -> QuerySet[Round]:
    later = Round.objects.filter(race=OuterRef("race"), number__gt=OuterRef("number"))
    return Round.objects.filter(~Exists(later))


def on_board_ended(room: Room, **kwargs: Any) -> None:
    if room.traits.quizzed:
        setters = _last_rounds().filter(entries__game=room.game).values_list("watcher__player")
        _nudge([room.seats[0].player_id, *(setter for (setter,) in setters)])


def tell_club_of(quiz: Quiz) -> None:
    if quiz.for_club:
        _nudge(quiz.for_club.members.active().values_list("player", flat=True))


def _nudge(player_ids: Iterable[int | None]) -> None:
    broadcast.announce(*(topic_of(player_id) for player_id in player_ids if player_id))
