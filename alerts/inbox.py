"""The inbox: its JSON routes, and the socket that keeps the home page up to date."""

import time
from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from typing import Annotated, Any, Self

import msgspec
from django.db.models import Count, Q, Sum
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils import timezone

from accounts.models import Player
from accounts.players import find_player
from clubs.inbox import new_results
from games.commands.registry import decode
from games.live import broadcast
from games.live.broadcast import encode
from games.models import OPEN_STATUSES, Game, Seat
from games.ops import metrics, throttle
from games.refusals import Refusal
from games.room.changes import settle
from games.room.results import mark_seen
from games.room.state import Room
from games.room.view import timestamp
from games.sockets.base import Socket
from games.stats.inbox import Inbox, inbox_of, topic_of
from games.web.responses import body_of, route

# With no change it is still read this often, for the time that is left in each game.
REREAD_SECONDS = 5 * 60
REREAD_NEAR_A_DEADLINE_SECONDS = 15
NEAR = timedelta(hours=2)


class Seen(msgspec.Struct):
    # Named, so that a result which has only just come is not cleared with them.
    codes: list[Annotated[str, msgspec.Meta(pattern=r"^[A-Z0-9]{8}\Z")]]


@route("GET")
def show(request: HttpRequest) -> HttpResponse:
    player = find_player(request)
    return JsonResponse(_as_json(inbox_of(player) if player else Inbox()))


@route("POST")
def mark_results_seen(request: HttpRequest) -> HttpResponse:
    codes = decode(body_of(request), Seen).codes
    if (player := find_player(request)) is None:
        return JsonResponse(_as_json(Inbox()))
    throttle.spend("commands", player.pk)
    for seat in player.seats.filter(game__code__in=codes).select_related("game"):
        mark_seen(settle(Room.load(seat.game.code)).seats[seat.index])
    return JsonResponse(_as_json(inbox_of(player)))


def _as_json(inbox: Inbox) -> dict[str, Any]:
    games = [
        {
            "code": entry.game.code,
            "status": entry.status.value,
            "your_turn": entry.your_turn,
            "kind": entry.kind.value,
            "needs_you": entry.needs_you,
            "awaits_you": entry.awaits_you,
            "title": entry.title,
            "state": entry.state,
            "due_at": timestamp(entry.due_at),
        }
        for entry in inbox.entries
    ]
    left_open = [
        {
            "rules": one.rules,
            "language": one.word_set.language.code,
            "days": one.days,
            "lapses_at": timestamp(one.lapses_at),
        }
        for one in inbox.left_open
    ]
    quizzes = [
        {
            "code": quiz.code,
            "title": quiz.title,
            "setter": quiz.setter,
            "joined": quiz.joined,
            "words_left": quiz.words_left,
            "new_results": quiz.new_results,
            "closes_at": timestamp(quiz.closes_at),
        }
        for quiz in inbox.pressing_quizzes
    ]
    extras = {"left_open": left_open, "quizzes": quizzes}
    reply = {"games": games, "count": len(inbox.awaiting)}
    return reply | {name: listed for name, listed in extras.items() if listed}


def nudge(player_ids: Iterable[int | None]) -> None:
    broadcast.announce(*(topic_of(player) for player in player_ids if player))


def on_created(game: Game, seats: Sequence[Seat], **kwargs: Any) -> None:
    if game.traits.remote:
        nudge(seat.player_id for seat in seats)


def on_changed(room: Room, **kwargs: Any) -> None:
    on_created(room.game, room.seats)


def on_result_seen(player_id: int, **kwargs: Any) -> None:
    nudge([player_id])


class InboxSocket(Socket):
    gauge = metrics.inbox_sockets
    rest_seconds = 0.5
    check_seconds = alive_seconds = 20
    trust_seconds = 0

    last_frame = ""
    good_until = 0.0

    @classmethod
    def admit(cls, sockets: Sequence[Self]) -> None:
        for socket in sockets:
            socket.topic = topic_of(socket.player_id)
            if not socket.player_id:
                socket.refuse(Refusal("forbidden", "This browser has no player, and so no inbox."))

    @classmethod
    def versions(cls, sockets: Sequence[Self]) -> Mapping[Self, object]:
        found, now = _versions({socket.player_id for socket in sockets}), time.monotonic()
        return {one: found.get(one.player_id, ()) for one in sockets if now < one.good_until}

    @classmethod
    def read(cls, sockets: Sequence[Self]) -> None:
        player = Player(pk=sockets[0].player_id)
        version, inbox = _versions({player.pk}).get(player.pk, ()), inbox_of(player)
        frame = {"type": "inbox", **_as_json(inbox)}
        frames = {False: encode(frame)}
        if any("html" in socket.options for socket in sockets):
            # `strip` also makes it a plain string, the only kind that can be encoded.
            html = render_to_string("home/inbox.html", {"inbox": inbox}).strip()
            frames[True] = encode(frame | {"html": html})
        good_until = time.monotonic() + _good_for(inbox)
        for socket in sockets:
            socket.version, socket.good_until = version, good_until
            if (text := frames["html" in socket.options]) != socket.last_frame:
                socket.say(text)
            socket.last_frame = text


def _versions(player_ids: set[int]) -> dict[int, tuple[int, ...]]:
    listed = Seat.objects.filter(Q(unseen=True) | Q(game__status__in=OPEN_STATUSES))
    sums = listed.filter(player__in=player_ids).values_list("player")
    versions = {row[0]: row[1:] for row in sums.annotate(Sum("pk"), Sum("game__version"))}
    news = new_results(player_ids).values_list("round__watcher__player").annotate(Count("pk"))
    return versions | {setter: (*versions.get(setter, ()), count) for setter, count in news}


def _good_for(inbox: Inbox) -> float:
    soon = timezone.now() + NEAR
    deadlines = [entry.due_at for entry in inbox.entries]
    deadlines += [quiz.closes_at for quiz in inbox.quizzes if quiz.words_left]
    is_near = any(due_at and due_at < soon for due_at in deadlines)
    return REREAD_NEAR_A_DEADLINE_SECONDS if is_near else REREAD_SECONDS
