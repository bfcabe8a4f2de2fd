"""Founding a club or a race, and joining one."""

from django.db import IntegrityError, transaction

from accounts.lifecycle import lock_player
from accounts.models import Player
from chat.guards import require_free_of
from chat.models import Decision
from clubs.changing import lock_groups
from clubs.groups import naming
from clubs.groups.finding import G
from clubs.models import Club, FormerCode, Group, Member, Race
from clubs.races import boards, starting
from games.codes import new_code
from games.ops import throttle
from games.refusals import Refusal

MOST_MEMBERS = 200
MOST_CLUBS = 20


@transaction.atomic
def found_club(player: Player, name: str, nickname: str, address: str) -> Member:
    _hold(player)
    naming.require_not_refused(player.pk, name)
    owner = _admit(save_with_new_code(Club(name=name)), player, nickname)
    _spend("clubs", player, address)
    return owner


@transaction.atomic
def found_race(
    race: Race, player: Player, nickname: str, address: str, *, word: str | None, watch: bool
) -> Member:
    """`race` is not saved yet."""
    _hold(player)
    host = _admit(save_with_new_code(race), player, nickname)
    starting.add_round(race, host, word, watch=watch)
    _spend("races", player, address)
    return host


@transaction.atomic
def join(group: Club | Race, player: Player, nickname: str, address: str) -> Member:
    """Someone who is in it already stays as they are, so a repeat is harmless."""
    _hold(player)
    held = lock_groups([group.pk])
    if member := group.members.active().filter(player=player).first():
        return member
    if not held or held[0].code != group.code:
        raise Refusal("not_found", "This link has just stopped working.")
    _spend("joins", player, address)
    if group.members.filter(player=player, state=Member.State.REMOVED).exists():
        raise Refusal("removed")
    if isinstance(group, Club):
        if group.members.active().count() >= MOST_MEMBERS:
            raise Refusal("full", f"This club is full: it has {MOST_MEMBERS} members.")
        return _admit(group, player, nickname)
    return _join_race(group, player, nickname)


def _join_race(race: Race, player: Player, nickname: str) -> Member:
    starting.require_open(race)
    member, round_ = _admit(race, player, nickname), race.latest_round()
    if boards.racers_in(round_).count() > starting.MOST_RACERS:
        raise Refusal("full", f"This race is full: it has {starting.MOST_RACERS} players.")
    if round_.is_under_way:
        boards.deal(round_)
    return member


def _hold(player: Player) -> None:
    lock_player(player.pk)
    if not Player.objects.filter(pk=player.pk).exists():
        raise Refusal("not_available", "You have just signed in or out. Try again.")
    require_free_of(player.pk, Decision.Action.SUSPEND)


def _spend(limit: str, player: Player, address: str) -> None:
    throttle.spend(limit, player.pk)
    throttle.spend(f"address_{limit}", address)


def _admit(group: Club | Race, player: Player, nickname: str) -> Member:
    clubs = player.memberships.active().filter(group__club__isnull=False)
    if isinstance(group, Club) and clubs.count() >= MOST_CLUBS:
        raise Refusal("not_available", f"You are in {MOST_CLUBS} clubs. Leave one first.")
    member = group.members.filter(player=player).first() or Member(group=group, player=player)
    member.state, member.left_at = Member.State.ACTIVE, None
    member.leads = not group.members.filter(leads=True).exists()
    naming.give_nickname(member, nickname)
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
