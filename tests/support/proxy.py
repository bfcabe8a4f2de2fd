"""A TCP relay on loopback, standing in for an unreliable network."""

import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, target_port):
        self.target_port = target_port
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        self.down = False
        self.blocks_websockets = False
        self.connections = []
        self.websockets = set()
        self.muted = set()
        self.closed = threading.Event()
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        """Break every connection, and refuse new ones until `restore`."""
        self.down = True
        for connection in self.connections:
            _hang_up(connection)

    def restore(self):
        self.down = False

    def mute_websockets(self):
        """What the server sends on the open websockets vanishes, and nothing closes."""
        self.muted |= self.websockets

    def go_silent(self):
        """The open connections pass nothing either way, not even a hang-up. New ones work."""
        self.muted |= set(self.connections)

    def close(self):
        self.closed.set()
        self.cut()
        _hang_up(self.listener)

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self.listener.accept()
                threading.Thread(target=self._serve, args=[client], daemon=True).start()

    def _serve(self, client):
        with suppress(OSError), client:
            self.connections.append(client)
            opening = client.recv(65536)
            is_websocket = opening.startswith(b"GET /ws/")
            if self.down or (is_websocket and self.blocks_websockets):
                return
            if is_websocket:
                self.websockets.add(client)
            with socket.create_connection(("127.0.0.1", self.target_port)) as server:
                self.connections.append(server)
                server.sendall(opening)
                threading.Thread(target=self._pump, args=[server, client], daemon=True).start()
                self._pump(client, server)
                if server in self.muted:
                    self.closed.wait()

    def _pump(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                if sink not in self.muted:
                    sink.sendall(data)
        if sink not in self.muted:
            _hang_up(sink)


def _hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
