"""Who is in a group: finding, founding, joining and leaving one, and blocking a member."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, TypeVar

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from accounts.models import Player
from chat import preferences
from chat.models import Decision
from chat.restrictions import lock_if_free_of, require_free_of
from clubs import challenges, names, quizzes, rounds, weeks
from clubs.changes import acting, lock_groups
from clubs.models import Club, FormerCode, Group, Member, Quiz, Race
from games.codes import new_code, read_code
from games.ops import throttle
from games.refusals import Refusal
from lists.words import Word

G = TypeVar("G", bound=Club | Race)

MOST_MEMBERS = 200
MOST_CLUBS = 20
_NOT_FOUND = {
    "club": gettext_noop(
        "No club has this code. It may have been deleted, or been given a new link."
    ),
    "race": gettext_noop("No race has this code. Check it with the host."),
    "quiz": gettext_noop(
        "No quiz has this code. Check it with whoever set it: it may have been deleted."
    ),
}


@dataclass(frozen=True)
class Arrival:
    player: Player
    nickname: str
    address: str
    utc_offset: timedelta


def find(kind: type[G], typed: str, player: Player | None, address: str) -> tuple[G, Member | None]:
    """The group, and the player's place in it if they have one."""
    code, groups = read_code(typed) or "", kind.objects.filter(code__startswith=kind.initial)
    theirs = Member.objects.active().filter(player__in=[player])
    formerly = groups.filter(former_codes__code=code, pk__in=theirs.values("group"))
    group: Any = groups.filter(code=code).first() or formerly.first()
    if group is None:
        throttle.spend("address_wrong_codes", address)
        raise Refusal("not_found", _(_NOT_FOUND[kind.noun]))
    if member := theirs.filter(group=group).first():
        member.group = group
    else:  # Past the limit a right code is refused too, or guessing codes would still pay.
        throttle.check("address_wrong_codes", address)
    return group, member


def path_of(code: str, player: Player | None, address: str) -> str | None:
    for kind in (Club, Race, Quiz):
        if code.startswith(kind.initial):
            return find(kind, code, player, address)[0].get_absolute_url()
    return None


def club_nickname(group: Group, player: Player | None) -> str | None:
    """The one under which a club's member joins its quiz."""
    member = Member.objects.in_club_of(group).active().filter(player__in=[player]).first()
    return member.nickname if member else None


def is_removed(group: Group, player: Player | None) -> bool:
    """From the group, or from the club whose quiz it is."""
    places = Member.objects.filter(group=group) | Member.objects.in_club_of(group)
    return places.filter(player__in=[player], state=Member.State.REMOVED).exists()


def usual_nickname(player: Player | None, club_id: int | None = None) -> str:
    """To fill a form with: the one that they have in that club, or else their latest."""
    theirs = Member.objects.active().filter(player__in=[player]).order_by("-joined_at")
    member = theirs.filter(group__in=[club_id]).first() or theirs.first()
    return member.nickname if member else ""


@transaction.atomic
def found_club(name: str, language: str, founder: Arrival) -> Member:
    lock_if_free_of(founder.player.pk, Decision.Action.SUSPEND)
    names.require_not_refused(founder.player.pk, name)
    first_day = weeks.today_at(founder.utc_offset)
    club = Club(name=name, language=language, named_by=founder.player, first_day=first_day)
    owner = _join_club(_save_with_new_code(club), founder)
    _spend("clubs", founder)
    return owner


@transaction.atomic
def found_race(
    race: Race, founder: Arrival, word: Word | None, listed: Sequence[Word], *, watch: bool
) -> Member:
    """`race` is not saved yet."""
    lock_if_free_of(founder.player.pk, Decision.Action.SUSPEND)
    host = _admit(_save_with_new_code(race), founder)
    if listed:
        rounds.give_list(race, host, listed)
    rounds.add_round(race, host, word, watch=watch)
    _spend("races", founder)
    return host


@transaction.atomic
def found_quiz(quiz: Quiz, founder: Arrival, words: Sequence[Word]) -> Member:
    """`quiz` is not saved yet. Its hints are a way to talk, so a mute stops it."""
    lock_if_free_of(founder.player.pk, Decision.Action.SUSPEND)
    require_free_of(founder.player.pk, Decision.Action.MUTE)
    setter = _admit(_save_with_new_code(quiz), founder)
    quizzes.set_words(quiz, setter, words)
    _spend("quizzes", founder)
    return setter


@transaction.atomic
def join(group: Club | Race, arrival: Arrival) -> Member:
    """Someone who is in it already stays as they are, so a repeat is harmless."""
    lock_if_free_of(arrival.player.pk, Decision.Action.SUSPEND)
    held, own = lock_groups([group.pk]), group.members.filter(player=arrival.player)
    if member := own.active().first():
        return member
    if not held or held[0].code != group.code:
        raise Refusal("not_found", _("This link has just stopped working."))
    _spend("joins", arrival)
    if is_removed(group, arrival.player):
        raise Refusal("removed")
    if isinstance(group, Quiz):
        return _join_quiz(group, arrival)
    return _join_club(group, arrival) if isinstance(group, Club) else _join_race(group, arrival)


def _join_club(club: Club, arrival: Arrival) -> Member:
    if club.members.active().count() >= MOST_MEMBERS:
        message = ngettext(
            "This club is full: it has %(count)s member.",
            "This club is full: it has %(count)s members.",
            MOST_MEMBERS,
        )
        raise Refusal("full", message % {"count": MOST_MEMBERS})
    if arrival.player.memberships.active().filter(group__club__isnull=False).count() >= MOST_CLUBS:
        message = ngettext(
            "You are in %(count)s club. Leave one first.",
            "You are in %(count)s clubs. Leave one first.",
            MOST_CLUBS,
        )
        raise Refusal("not_available", message % {"count": MOST_CLUBS})
    member = _admit(club, arrival)
    weeks.begin_stay(member, arrival.utc_offset)
    return member


def _join_race(race: Race, arrival: Arrival) -> Member:
    rounds.require_open(race)
    member, round_ = _admit(race, arrival), race.latest_round()
    if rounds.racers_in(round_).count() > rounds.MOST_RACERS:
        message = ngettext(
            "This race is full: it has %(count)s player.",
            "This race is full: it has %(count)s players.",
            rounds.MOST_RACERS,
        )
        raise Refusal("full", message % {"count": rounds.MOST_RACERS})
    if round_.is_under_way:
        rounds.deal(round_)
    return member


def _join_quiz(quiz: Quiz, arrival: Arrival) -> Member:
    quizzes.require_open(quiz)
    if quiz.members.active().filter(leads=False).count() >= quizzes.MOST_PLAYERS:
        message = ngettext(
            "This quiz is full: it has %(count)s player.",
            "This quiz is full: it has %(count)s players.",
            quizzes.MOST_PLAYERS,
        )
        raise Refusal("full", message % {"count": quizzes.MOST_PLAYERS})
    return _admit(quiz, arrival)


def _admit(group: Club | Race, arrival: Arrival) -> Member:
    player = arrival.player
    member = group.members.filter(player=player).first() or Member(group=group, player=player)
    member.state, member.joined_at, member.left_at = Member.State.ACTIVE, timezone.now(), None
    member.leads = not group.members.filter(leads=True).exists()
    names.give_nickname(member, arrival.nickname)
    return member


def _spend(limit: str, arrival: Arrival) -> None:
    throttle.spend(limit, arrival.player.pk)
    throttle.spend(f"address_{limit}", arrival.address)


def _save_with_new_code(group: G) -> G:
    while True:
        group.code = new_code(group.initial)
        try:
            with transaction.atomic():
                if not FormerCode.objects.filter(code=group.code).exists():
                    group.save()
                    return group
        except IntegrityError:
            if not Group.objects.filter(code=group.code).exists():
                raise


def leave(member: Member) -> None:
    with acting(member):
        if member.leads and isinstance(member.group.specific, Quiz):
            raise Refusal("not_available", _("You set this quiz. You can close it, or delete it."))
        depart(member, Member.State.LEFT)


def remove(leader: Member, other_id: int) -> None:
    with acting(leader, as_leader=True):
        other = leader.fellow(other_id)
        if other == leader:
            raise Refusal("bad_request", _("You cannot remove yourself. Leave instead."))
        depart(other, Member.State.REMOVED)


def let_back_in(leader: Member, other_id: int) -> None:
    """They may then join again, by the link."""
    with acting(leader, as_leader=True):
        removed = leader.group.members.filter(pk=other_id, state=Member.State.REMOVED)
        removed.update(state=Member.State.LEFT)


def depart(member: Member, state: Member.State) -> None:
    """Whoever has been there longest takes over from a leader. The group must be locked."""
    led = member.leads
    if led and isinstance(quiz := member.group.specific, Quiz):  # An heir would see its words.
        quizzes.discard(quiz)
        return
    member.state, member.left_at, member.leads = state, timezone.now(), False
    member.save()
    weeks.end_stays(member)
    rounds.withdraw(member.entries.all())
    if state == Member.State.REMOVED and isinstance(club := member.group.specific, Club):
        challenges.call_off(member, club)

    remaining = Member.objects.active().filter(group=member.group_id)
    if (heir := remaining.order_by("joined_at", "pk").first()) is None:
        # An empty race is left to end, so that its boards come to show their word.
        Club.objects.filter(pk=member.group_id).delete()
    elif led:
        remaining.filter(pk=heir.pk).update(leads=True)


def hand_over(leader: Member, other_id: int) -> None:
    with acting(leader, as_leader=True):
        heir = leader.fellow(other_id)
        if not heir.is_active:
            raise Refusal("not_available", _("That player has gone."))
        Member.objects.filter(pk=leader.pk).update(leads=False)
        Member.objects.filter(pk=heir.pk).update(leads=True)


def replace_link(club: Club, owner: Member) -> None:
    with acting(owner, as_leader=True):
        throttle.spend("clubs", owner.player_id)
        club.refresh_from_db()
        club.former_codes.create(code=club.code)
        _save_with_new_code(club)


def delete_club(club: Club, owner: Member) -> None:
    with acting(owner, as_leader=True):
        club.delete()


def block(member: Member, other: Member) -> None:
    if other == member:
        raise Refusal("bad_request", _("You cannot block yourself."))
    preferences.block(member.player, other.player, known_as=other.nickname)
