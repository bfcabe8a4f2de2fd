"""The routes of what follows a player from device to device, and is shown to nobody else."""

from datetime import UTC, datetime
from typing import Annotated

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse

from accounts.players import find_player
from games.commands.registry import decode
from games.models import Notes
from games.ops import throttle
from games.refusals import Refusal
from games.stats.records import practice_record
from games.upkeep import notes as kept
from games.web.responses import body_of, route
from games.web.visitors import admit_seated

Moment = Annotated[datetime, msgspec.Meta(tz=True)]


class NewNotes(msgspec.Struct):
    pad: kept.Pad
    # The revision that these were made from.
    revision: int
    # A name of the client's own, by which it can learn whether a save with no reply was stored.
    device: Annotated[str, msgspec.Meta(pattern=r"^[a-z0-9]{0,16}\Z")] = ""


@route("GET", "POST")
def notes(request: HttpRequest, code: str) -> HttpResponse:
    room, seat = admit_seated(request, code)
    row = room.seats[seat]
    throttle.spend("notes", row.player_id)
    if room.traits.shared_device:
        raise Refusal("not_available", "The notes of a game on one device stay on that device.")
    if request.method != "POST":
        return JsonResponse(_as_json(kept.read(row)))
    new = decode(body_of(request), NewNotes)
    if not room.duel.started:  # The draft would be the secret.
        raise Refusal("not_started")
    stored, saved = kept.save(row, new.pad, new.revision, new.device)
    return JsonResponse(_as_json(stored) | {"saved": saved})


def _as_json(stored: Notes) -> dict[str, object]:
    return {"pad": stored.pad, "revision": stored.revision, "devices": dict(stored.writers)}


@route("GET")
def practice(request: HttpRequest) -> HttpResponse:
    try:
        since = msgspec.convert(request.GET.get("since"), Moment | None)
        since = since and since.astimezone(UTC)
        player = find_player(request)
        record = (
            practice_record(player, since) if player else {"games": {}, "total": 0, "until": None}
        )
    except (msgspec.ValidationError, OverflowError):
        raise Refusal("bad_request", "`since` must be the `until` of an earlier reply.") from None
    return JsonResponse(record)
