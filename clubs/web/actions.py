"""What a member can ask for. The JSON routes and the pages' forms both come through this table."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

import msgspec

from clubs.groups import leaving, meeting, naming, unnaming
from clubs.groups.leaving import fellow_of
from clubs.models import Club, Member, Race
from clubs.races import ending, starting
from games.models import Game
from games.ops import throttle
from games.refusals import Refusal

Id = Annotated[int, msgspec.Meta(ge=1, le=2**63 - 1)]


class Nothing(msgspec.Struct):
    pass


class Nickname(msgspec.Struct):
    nickname: str


class Name(msgspec.Struct):
    name: str


class Someone(msgspec.Struct):
    member: Id


class Complaint(msgspec.Struct):
    # With none, it is about the club's own name.
    member: Id | None = None
    reason: str = ""


class WhichRound(msgspec.Struct):
    round: int | None = None


class NextRound(WhichRound):
    word: str | None = None
    watch: bool | None = None


@dataclass(frozen=True)
class Visit:
    # A club or a race: the one that the action's table is for.
    group: Any
    member: Member
    address: str


@dataclass(frozen=True)
class Action:
    shape: type[msgspec.Struct]
    # A challenge returns its game.
    run: Callable[[Visit, Any], Game | None]
    # What a page says once it is done.
    notice: str = ""


def _report(visit: Visit, complaint: Complaint) -> None:
    if complaint.member:
        named = fellow_of(visit.member, complaint.member)
        unnaming.report(visit.member, named.nickname, named.player, complaint.reason)
    elif isinstance(visit.group, Club):
        unnaming.report(visit.member, visit.group.name, visit.group.named_by, complaint.reason)
    else:
        raise Refusal("bad_request", "Say which `member` has the name.")


def _challenge(visit: Visit, someone: Someone) -> Game:
    other = fellow_of(visit.member, someone.member)
    return meeting.challenge(visit.group, visit.member, other, visit.address)


_IN_ANY_GROUP = {
    "nickname": Action(
        Nickname,
        lambda visit, new: naming.change_nickname(visit.member, new.nickname),
        "Your nickname is changed.",
    ),
    "leave": Action(Nothing, lambda visit, _: leaving.leave(visit.member), "You have left."),
    "remove": Action(
        Someone, lambda visit, one: leaving.remove(visit.member, one.member), "They are removed."
    ),
    "clear_name": Action(
        Someone,
        lambda visit, one: unnaming.clear_nickname(visit.member, one.member),
        "Their nickname is replaced.",
    ),
    "readmit": Action(
        Someone,
        lambda visit, one: leaving.let_back_in(visit.member, one.member),
        "They can join again, by the link.",
    ),
    "hand_over": Action(
        Someone,
        lambda visit, one: leaving.hand_over(visit.member, one.member),
        "You have handed it over.",
    ),
    "report": Action(Complaint, _report, "Thank you. The moderators will look at that name."),
    "block": Action(
        Someone,
        lambda visit, one: meeting.block(visit.member, fellow_of(visit.member, one.member)),
        "They are blocked. Your profile can undo that.",
    ),
}
_ACTIONS = {
    Club.noun: _IN_ANY_GROUP
    | {
        "rename": Action(
            Name, lambda visit, new: naming.rename_club(visit.member, new.name), "It is renamed."
        ),
        "new_link": Action(
            Nothing,
            lambda visit, _: leaving.replace_link(visit.group, visit.member),
            "The club has a new link and code. The old ones no longer let anyone in.",
        ),
        "delete": Action(
            Nothing,
            lambda visit, _: leaving.delete_club(visit.group, visit.member),
            "The club is deleted.",
        ),
        "challenge": Action(Someone, _challenge),
    },
    Race.noun: _IN_ANY_GROUP
    | {
        "start": Action(Nothing, lambda visit, _: starting.start(visit.group, visit.member)),
        "end": Action(
            WhichRound,
            lambda visit, which: ending.end_early(visit.group, visit.member, which.round),
        ),
        "next": Action(
            NextRound,
            lambda visit, new: starting.start_next(
                visit.group, visit.member, new.word, new.watch, new.round
            ),
        ),
    },
}


def action_for(visit: Visit, name: str) -> Action:
    throttle.spend("commands", visit.member.player_id)
    offered = _ACTIONS[visit.group.noun]
    if name not in offered:
        raise Refusal("not_found", f"Unknown action. Use one of: join, {', '.join(offered)}.")
    return offered[name]
