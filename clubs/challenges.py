"""Challenges between a club's members, who may know each other only by their nicknames."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.names import key_of
from chat.restrictions import estranged_from
from clubs import names
from clubs.changes import acting
from clubs.models import Club, Member
from games import rules
from games.models import Game, Seat
from games.modes import Mode
from games.offer import require_offered
from games.refusals import Refusal
from games.room import challenges, creation
from games.room.changes import changing
from solver.rulesets import COUNTS

# A slow game, since the other is unlikely to be here just now.
CHALLENGE = creation.Setup(Mode.ONLINE.value, COUNTS.name, options=creation.Options(days=3))


def open_to_challenge(viewer: Member, members: Sequence[Member]) -> set[int]:
    """A block either way looks the same as taking no challenges. Each needs its `player`."""
    willing = challenges.welcoming(viewer.player, [member.player for member in members])
    within_reach = willing - estranged_from(viewer.player_id) - {viewer.player_id}
    return {member.pk for member in members if member.player_id in within_reach}


@transaction.atomic
def challenge(club: Club, member: Member, other: Member, address: str) -> Game:
    require_offered(club.language)
    _require_present(other)
    creation.spend_new_game(member.player_id, address)
    known_as = names.known_as(member, club), names.known_as(other, club)
    setup = replace(CHALLENGE, options=replace(CHALLENGE.options, word_set=club.word_set))
    game = challenges.challenge(setup, member.player, other.player, known_as)
    with acting(member):  # So a removal either is seen here, or finds this game.
        _require_present(other)
    return game


def _require_present(other: Member) -> None:
    if not Member.objects.active().filter(pk=other.pk).exists():
        raise Refusal("not_available", _("That player has gone."))


def call_off(removed: Member, club: Club) -> None:
    """Those from or to them in this club's name, and rematches too. A game under way goes on."""
    clubs = Club.objects.filter(members__in=removed.player.memberships.active())
    unanswered = Game.objects.filter(status=rules.Status.CHOOSING, seats__player=removed.player_id)
    fellows = Seat.objects.filter(
        game__in=unanswered, player__memberships__group=removed.group_id
    ).exclude(player=removed.player_id)
    here = key_of(f"({club.name})")
    codes = [
        seat.game.code
        for seat in fellows.exclude(known_as="").select_related("game")
        # A club may have been renamed since. In doubt, two who still share one keep their game.
        if key_of(seat.known_as).endswith(here)
        or not clubs.filter(members__in=Member.objects.active().filter(player=seat.player_id))
    ]

    def void_them() -> None:
        for code in codes:
            with suppress(Refusal), changing(code) as room:
                if not room.duel.started:
                    room.duel = rules.void(room.duel, room.now)

    transaction.on_commit(void_them, robust=True)  # No game is locked after a group.
