"""How a request founds a group, joins one, or is let into one. Bad input makes no guest."""

from typing import Literal

import msgspec
from django.http import HttpRequest

from accounts.players import find_player
from clubs.dailies import weeks
from clubs.groups import finding, joining
from clubs.groups.finding import G
from clubs.models import Club, Member, Race
from clubs.names import read_club_name, read_nickname
from clubs.races import ending, starting
from daily.dates import utc_offset_of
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
    return joining.found_club(read_club_name(wanted.name), _arrival(request, wanted.nickname))


def found_race(request: HttpRequest, wanted: NewRace) -> Member:
    if wanted.seconds not in (allowed := starting.SECONDS):
        raise Refusal("bad_request", f"`seconds` must be from {allowed[0]} to {allowed[-1]}.")
    word = starting.read_word(wanted.word)
    club = None if wanted.club is None else admit(request, Club, wanted.club)[0]
    race = Race(rules=wanted.rules, seconds=wanted.seconds, for_club=club)
    return joining.found_race(race, _arrival(request, wanted.nickname), word, watch=wanted.watch)


def join(request: HttpRequest, group: Club | Race, typed_nickname: str) -> Member:
    return joining.join(group, _arrival(request, typed_nickname))


def _arrival(request: HttpRequest, typed_nickname: str) -> joining.Arrival:
    nickname = read_nickname(typed_nickname)
    player = player_or_new_guest(request)
    return joining.Arrival(player, nickname, address_of(request), utc_offset_of(request))


def look_up(request: HttpRequest, kind: type[G], code: str) -> tuple[G, Member | None]:
    group, member = finding.find(kind, code, find_player(request), address_of(request))
    if isinstance(group, Race):
        ending.settle(group)
    else:
        weeks.store_final_weeks(group)
    return group, member


def admit(request: HttpRequest, kind: type[G], code: str) -> tuple[G, Member]:
    group, member = look_up(request, kind, code)
    if member is None:
        raise Refusal("not_a_member", f"Only those who have joined this {kind.noun} can see it.")
    return group, member
