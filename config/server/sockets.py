"""Bounds on what a websocket can make the server hold."""

import asyncio

from daphne.ws_protocol import WebSocketProtocol

MOST_WAITING_FRAMES = 16
POLL_SECONDS = 0.05


class PacedSocket(WebSocketProtocol):  # type: ignore[misc]
    """Stops reading a client whose frames are piling up, or who is not reading ours."""

    _paused = False
    _unsent_frames = False

    @classmethod
    def with_options_of(cls, factory: object) -> type:
        """Autobahn would copy them to each socket, and format them for a log that is off."""
        options = {name: getattr(factory, name) for name in cls.CONFIG_ATTRS}
        plain = {name: staticmethod(it) if callable(it) else it for name, it in options.items()}
        return type(cls.__name__, (cls,), plain | {"CONFIG_ATTRS": ()})

    def onOpen(self) -> None:
        super().onOpen()
        # Twisted tells the producer when its outgoing buffer fills, and when it has drained.
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)

    def pauseProducing(self) -> None:
        self._unsent_frames = True

    def resumeProducing(self) -> None:
        self._unsent_frames = False

    stopProducing = resumeProducing

    def onMessage(self, payload: bytes, is_binary: bool) -> None:
        super().onMessage(payload, is_binary)
        if not self._paused and self._is_behind():
            self._paused = True
            self.transport.pauseProducing()
            self._resume_when_clear()

    def serverSend(self, content: bytes | str, binary: bool = False) -> None:
        if self.state == self.STATE_OPEN:  # It raises on a socket that has begun to close.
            super().serverSend(content, binary)

    def _is_behind(self) -> bool:
        waiting: int = self.application_queue.qsize()
        return self._unsent_frames or waiting >= MOST_WAITING_FRAMES

    def _resume_when_clear(self) -> None:
        if self.state == self.STATE_OPEN and self._is_behind():
            asyncio.get_event_loop().call_later(POLL_SECONDS, self._resume_when_clear)
        else:
            self._paused = False
            self.transport.resumeProducing()
