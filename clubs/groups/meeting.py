"""One member challenges another, or blocks them."""

from collections.abc import Sequence

from chat import preferences
from chat.guards import estranged_from
from clubs.groups.naming import known_as
from clubs.models import Club, Member
from games.models import Game
from games.modes import Mode
from games.refusals import Refusal
from games.room import challenging, creating
from solver.rulesets import COUNTS

# A slow game, since the other is unlikely to be here just now.
CHALLENGE = creating.Setup(Mode.ONLINE.value, COUNTS.name, options=creating.Options(days=3))


def open_to_challenge(viewer: Member, members: Sequence[Member]) -> set[int]:
    """A block either way looks the same as taking no challenges. Each needs its `player`."""
    willing = challenging.welcoming(viewer.player, [member.player for member in members])
    within_reach = willing - estranged_from(viewer.player_id) - {viewer.player_id}
    return {member.pk for member in members if member.player_id in within_reach}


def challenge(club: Club, member: Member, other: Member, address: str) -> Game:
    if not other.is_active:
        raise Refusal("not_available", "That player has gone.")
    creating.spend_new_game(member.player_id, address)
    names = known_as(member, club), known_as(other, club)
    return challenging.challenge(CHALLENGE, member.player, other.player, names)


def block(member: Member, other: Member) -> None:
    if other == member:
        raise Refusal("bad_request", "You cannot block yourself.")
    preferences.block(member.player, other.player, known_as=other.nickname)
