"""Founding a club or a race, and joining one."""

from dataclasses import dataclass
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.lifecycle import lock_player
from accounts.models import Player
from chat.guards import require_free_of
from chat.models import Decision
from clubs.changing import lock_groups
from clubs.dailies import weeks
from clubs.groups import naming
from clubs.groups.finding import G
from clubs.models import Club, FormerCode, Group, Member, Race
from clubs.races import boards, starting
from games.codes import new_code
from games.ops import throttle
from games.refusals import Refusal

MOST_MEMBERS = 200
MOST_CLUBS = 20


@dataclass(frozen=True)
class Arrival:
    player: Player
    nickname: str
    address: str
    utc_offset: timedelta


@transaction.atomic
def found_club(name: str, founder: Arrival) -> Member:
    _hold(founder.player)
    naming.require_not_refused(founder.player.pk, name)
    club = Club(name=name, named_by=founder.player, first_day=weeks.today_at(founder.utc_offset))
    owner = _join_club(save_with_new_code(club), founder)
    _spend("clubs", founder)
    return owner


@transaction.atomic
def found_race(race: Race, founder: Arrival, word: str | None, *, watch: bool) -> Member:
    """`race` is not saved yet."""
    _hold(founder.player)
    host = _admit(save_with_new_code(race), founder)
    starting.add_round(race, host, word, watch=watch)
    _spend("races", founder)
    return host


@transaction.atomic
def join(group: Club | Race, arrival: Arrival) -> Member:
    """Someone who is in it already stays as they are, so a repeat is harmless."""
    _hold(arrival.player)
    held, own = lock_groups([group.pk]), group.members.filter(player=arrival.player)
    if member := own.active().first():
        return member
    if not held or held[0].code != group.code:
        raise Refusal("not_found", "This link has just stopped working.")
    _spend("joins", arrival)
    if own.filter(state=Member.State.REMOVED).exists():
        raise Refusal("removed")
    return _join_club(group, arrival) if isinstance(group, Club) else _join_race(group, arrival)


def _join_club(club: Club, arrival: Arrival) -> Member:
    if club.members.active().count() >= MOST_MEMBERS:
        raise Refusal("full", f"This club is full: it has {MOST_MEMBERS} members.")
    if arrival.player.memberships.active().filter(group__club__isnull=False).count() >= MOST_CLUBS:
        raise Refusal("not_available", f"You are in {MOST_CLUBS} clubs. Leave one first.")
    member = _admit(club, arrival)
    weeks.begin_stay(member, arrival.utc_offset)
    return member


def _join_race(race: Race, arrival: Arrival) -> Member:
    starting.require_open(race)
    member, round_ = _admit(race, arrival), race.latest_round()
    if boards.racers_in(round_).count() > starting.MOST_RACERS:
        raise Refusal("full", f"This race is full: it has {starting.MOST_RACERS} players.")
    if round_.is_under_way:
        boards.deal(round_)
    return member


def _hold(player: Player) -> None:
    lock_player(player.pk)
    if not Player.objects.filter(pk=player.pk).exists():
        raise Refusal("unavailable", "You have just signed in or out. Try again.", retry_after=1)
    require_free_of(player.pk, Decision.Action.SUSPEND)


def _spend(limit: str, arrival: Arrival) -> None:
    throttle.spend(limit, arrival.player.pk)
    throttle.spend(f"address_{limit}", arrival.address)


def _admit(group: Club | Race, arrival: Arrival) -> Member:
    player = arrival.player
    member = group.members.filter(player=player).first() or Member(group=group, player=player)
    member.state, member.joined_at, member.left_at = Member.State.ACTIVE, timezone.now(), None
    member.leads = not group.members.filter(leads=True).exists()
    naming.give_nickname(member, arrival.nickname)
    return member


def save_with_new_code(group: G) -> G:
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
