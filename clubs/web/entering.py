"""How a request founds a group, joins one, or is let into one. Bad input makes no guest."""

from typing import Literal

import msgspec
from django.http import HttpRequest

from accounts.players import find_player
from clubs.groups import finding, joining
from clubs.groups.finding import G
from clubs.models import Club, Member, Race
from clubs.names import read_club_name, read_nickname
from clubs.races import ending, starting
from games.refusals import Refusal
from games.web.responses import address_of
from games.web.visitors import player_or_new_guest

USUAL_SECONDS = 600


class NewClub(msgspec.Struct):
    name: str
    nickname: str


class NewRace(msgspec.Struct):
    nickname: str
    rules: Literal["counts", "colours"] = "counts"
    seconds: int = USUAL_SECONDS
    word: str | None = None
    watch: bool = False
    # The code of a club whose page should offer it.
    club: str | None = None


def found_club(request: HttpRequest, wanted: NewClub) -> Member:
    name, nickname = read_club_name(wanted.name), read_nickname(wanted.nickname)
    return joining.found_club(player_or_new_guest(request), name, nickname, address_of(request))


def found_race(request: HttpRequest, wanted: NewRace) -> Member:
    if wanted.seconds not in (allowed := starting.SECONDS):
        raise Refusal("bad_request", f"`seconds` must be from {allowed[0]} to {allowed[-1]}.")
    nickname, word = read_nickname(wanted.nickname), starting.read_word(wanted.word)
    club = None if wanted.club is None else admit(request, Club, wanted.club)[0]
    race = Race(rules=wanted.rules, seconds=wanted.seconds, for_club=club)
    player, address = player_or_new_guest(request), address_of(request)
    return joining.found_race(race, player, nickname, address, word=word, watch=wanted.watch)


def join(request: HttpRequest, group: Club | Race, typed_nickname: str) -> Member:
    nickname = read_nickname(typed_nickname)
    return joining.join(group, player_or_new_guest(request), nickname, address_of(request))


def look_up(request: HttpRequest, kind: type[G], code: str) -> tuple[G, Member | None]:
    group, member = finding.find(kind, code, find_player(request), address_of(request))
    if isinstance(group, Race):
        ending.settle(group)
    return group, member


def admit(request: HttpRequest, kind: type[G], code: str) -> tuple[G, Member]:
    group, member = look_up(request, kind, code)
    if member is None:
        raise Refusal("not_a_member", f"Only those who have joined this {kind.noun} can see it.")
    return group, member
