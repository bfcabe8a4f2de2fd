"""A room's socket, with the chat beside the view."""

from collections.abc import Mapping, Sequence
from typing import Self

from django.utils import timezone

from chat.delivery import chat_from, lines_heard
from chat.state import Cursor, SeatState, cursors, is_followed, states_in
from games.room.state import Room
from games.sockets.room import RoomSocket


class RoomSocketWithChat(RoomSocket):
    # Where the chat stood when it was last read, and when its client last heard anything of it.
    cursor: Cursor | None = None
    since: str | None = None

    @classmethod
    def versions(cls, sockets: Sequence[Self]) -> Mapping[Self, object]:
        versions = super().versions(sockets)
        behind = cls._behind([socket for socket in versions if socket.cursor])
        return {socket: version for socket, version in versions.items() if socket not in behind}

    @classmethod
    def _behind(cls, sockets: Sequence[Self]) -> set[Self]:
        stored = cursors({socket.seat_id for socket in sockets}) if sockets else {}
        return {socket for socket in sockets if stored.get(socket.seat_id) != socket.cursor}

    @classmethod
    def read_more(cls, rooms: Mapping[Self, Room]) -> None:
        new = [one for one, room in rooms.items() if not one.cursor and is_followed(room)]
        if behind := [*new, *cls._behind([socket for socket in rooms if socket.cursor])]:
            as_of = timezone.now().timestamp()
            states = states_in({rooms[socket].game.pk for socket in behind})
            for socket in behind:
                if both := states.get(rooms[socket].game.pk):
                    socket._show_chat(rooms[socket], both, as_of)

    def _show_chat(self, room: Room, both: list[SeatState], as_of: float) -> None:
        last, mine = self.cursor, both[self.seat]
        since = self.since or self.options.get("chat_since")
        if (
            last
            and mine.cursor.continues(last)
            and not lines_heard(room, self.seat, mine, last.line)
        ):
            self.cursor = mine.cursor  # Someone who is not listening learns nothing of a line.
            return
        chat = chat_from(room, self.seat, since, both, as_of)
        has_news = chat["messages"] or chat["sanctions"] or "phrases" in chat
        if last or since is not None or has_news:
            self.say({"type": "chat", **chat})
        self.cursor, self.since = mine.cursor, chat.get("cursor")
