"""A game that one player asks of another by name. Both are seated, as in a rematch."""

import math
import re
from collections.abc import Sequence
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import name_changes, names
from accounts.models import Challengers, Player, User
from accounts.players import player_of
from common.wording import wait_in_words
from games.codes import read_code
from games.models import Game, Seat
from games.ops import throttle
from games.refusals import Refusal
from games.room import creation, friends
from games.room.access import lock_both, require_may_meet
from games.rules import Status

# Challenges that were not accepted, from one player to another within `UNWANTED_FOR`.
MOST_UNWANTED = 3
UNWANTED_FOR = timedelta(days=1)
MOST_AWAITING_ONE_PLAYER = 20
# Matching takes time by the square of the length.
LONGEST_LINK = 300
# The same for a stranger and for a name that nobody has, so that it cannot be used to find people.
ONLY_FRIENDS = gettext_lazy(
    "Here you can challenge only friends you have played. Send anyone else a game's link."
)

# A username, an @mention, or the link to a profile.
_NAMED = re.compile(r"(?:\S*/u/|@)?([\w.@+-]{1,150})/?(?:[?#]\S*)?")


def player_named(typed: str) -> Player:
    typed = names.tidy(typed)
    if found := len(typed) <= LONGEST_LINK and _NAMED.fullmatch(typed):
        user = User.objects.filter(username__iexact=found[1]).first()
        if (user := user or name_changes.holder_of(found[1])) and user.is_active:
            return player_of(user)
    if not settings.STRANGERS:
        raise Refusal("not_available", ONLY_FRIENDS)
    raise Refusal("bad_request", _("No opponent has that username. Check its spelling."))


def opponent_in(code: str, player: Player | None) -> Player:
    """Whom the player met in a finished game, which is the only way to name a guest."""
    theirs = Game.objects.filter(code=read_code(code), seats__player__in=[player])
    met = Player.objects.filter(seats__game__in=theirs.filter(status=Status.FINISHED))
    if player and (other := met.exclude(pk=player.pk).exclude(user__is_active=False).first()):
        return other
    raise Refusal("bad_request", _("That opponent has left, or never finished a game with you."))


def names_in(code: str | None, player: Player) -> tuple[str, str]:
    """The nicknames, if any, under which the player and their opponent met in that game."""
    seats = Seat.objects.filter(game__code=read_code(code or ""))
    known_as = {one == player.pk: name for one, name in seats.values_list("player", "known_as")}
    return known_as.get(True, ""), known_as.get(False, "")


@transaction.atomic
def challenge(
    setup: creation.Setup, player: Player, other: Player, known_as: tuple[str, str] = ("", "")
) -> Game:
    """The same challenge, while it awaits its answer, is not made twice."""
    name = known_as[1] or other.name
    if other == player:
        raise Refusal("bad_request", _("You cannot be your own opponent."))
    if friends.are_kept_apart(player.pk, other.pk, by_nickname=any(known_as)):
        raise Refusal("not_available", ONLY_FRIENDS)
    throttle.spend("challenges", player.pk)
    lock_both(player, other)  # So a block either is seen here, or finds this game.
    _require_welcome(player, other, name, rated=setup.options.rated)

    now, unaccepted = timezone.now(), _unaccepted_by(other)
    awaiting = unaccepted.filter(status=Status.CHOOSING, expires_at__gt=now)
    # One under other names is not the same, or it would show who is behind a nickname.
    for game in awaiting.filter(seats__player=player, seats__known_as=known_as[0]):
        if (game.rules, creation.Options.of(game)) == (setup.rules, setup.options):
            return game
    lately = unaccepted.filter(seats__player=player, created_at__gt=now - UNWANTED_FOR)
    latest = list(lately.order_by("-created_at")[:MOST_UNWANTED])
    if len(latest) == MOST_UNWANTED:
        wait = latest[-1].created_at + UNWANTED_FOR - now
        message = _("%(name)s has not accepted your last challenges. Try again in %(wait)s.")
        message %= {"name": name, "wait": wait_in_words(wait)}
        raise Refusal("rate_limited", message, retry_after=math.ceil(wait.total_seconds()))
    if awaiting.count() >= MOST_AWAITING_ONE_PLAYER:
        message = _("%(name)s has too many challenges to answer first.")
        raise Refusal("not_available", message % {"name": name})
    return creation.create_game(setup, player, other, asked_by=0, known_as=known_as)


def _require_welcome(player: Player, other: Player, name: str, *, rated: bool) -> None:
    require_may_meet(player.pk, other.pk, rated=rated)
    if rated and other.is_guest:
        message = _("%(name)s has no account, so it cannot be rated.")
        raise Refusal("not_available", message % {"name": name})
    if not welcoming(player, [other]):
        message = _("%(name)s is not taking challenges. Send them a link.")
        raise Refusal("forbidden", message % {"name": name})


def welcoming(player: Player, others: Sequence[Player]) -> set[int]:
    """The ids of those whose settings let the player challenge them."""
    open_to = {Challengers.ANYONE, *([] if player.is_guest else [Challengers.ACCOUNTS])}
    choosy = [other for other in others if other.challengers not in {*open_to, Challengers.NOBODY}]
    played = Game.objects.filter(status=Status.FINISHED, seats__player=player)
    met = Seat.objects.filter(game__in=played, player__in=choosy).values_list("player", flat=True)
    return {other.pk for other in others if other.challengers in open_to} | set(met)


def _unaccepted_by(player: Player) -> QuerySet[Game]:
    seats = Seat.objects.filter(player=player, index=1, secret="")
    return Game.objects.filter(pk__in=seats.values("game"), asked_by=0, rematch_of="")
