"""A push service on loopback, and the devices behind it.

It checks each signature (RFC 8292), and decrypts each message (RFC 8291) by itself, without the
library that the game encrypts with.
"""

import json
import re
import secrets
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.services import free_port, wait_until

# An answer: the message is taken, and nothing is ever said.
HANG = "hang"
LONGEST_HANG_SECONDS = 120


def _text(raw):
    return urlsafe_b64encode(raw).decode().rstrip("=")


def _point(raw):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), raw)


class Device:
    """A browser's subscription. `answers` are given in turn, each a status or (status, headers)."""

    def __init__(self, origin, site_key=None, private=None):
        self.origin, self.site_key = origin, site_key
        self.path = f"/push/{secrets.token_hex(8)}"
        self.private = private or ec.generate_private_key(ec.SECP256R1())
        self.auth = secrets.token_bytes(16)
        form = Encoding.X962, PublicFormat.UncompressedPoint
        self.public = self.private.public_key().public_bytes(*form)
        self.answers = []
        # Every message that was sent to it, with its `headers`, `claims` and when it came `at`.
        self.received = []

    def as_json(self):
        keys = {"p256dh": _text(self.public), "auth": _text(self.auth)}
        return {"endpoint": self.origin + self.path, "expirationTime": None, "keys": keys}

    def subscribe(self, player, **fields):
        self.site_key = player.get("/api/push").json()["key"]
        reply = player.post("/api/push", self.as_json() | fields)
        assert reply.status_code == 200, reply.content
        return self

    def take(self, headers, body):
        """Returns the status and headers to answer with."""
        assert headers["Content-Encoding"] == "aes128gcm"
        assert len(body) <= 4096
        assert int(headers["TTL"]) >= 0
        assert "Topic" not in headers  # Google's service would throttle it, or drop it.
        details = {
            "claims": self._verify(headers),
            "headers": dict(headers),
            "at": time.monotonic(),
        }
        self.received.append(json.loads(self._decrypt(body)) | details)
        answer = self.answers.pop(0) if self.answers else 201
        return answer if isinstance(answer, tuple) else (answer, {})

    def titles(self):
        return [message["title"] for message in self.received]

    def wait_for(self, count):
        wait_until(lambda: len(self.received) >= count, f"alert {count}", seconds=30)
        return self.received[count - 1]

    def _verify(self, headers):
        token, key = re.fullmatch(r"vapid t=(\S+), ?k=(\S+)", headers["Authorization"]).groups()
        assert key == self.site_key
        public = _point(urlsafe_b64decode(key + "="))
        claims = jwt.decode(token, public, ["ES256"], audience=self.origin)
        assert claims["exp"] <= time.time() + 24 * 60 * 60
        assert claims["sub"].startswith(("mailto:", "https://"))
        return claims

    def _decrypt(self, body):
        salt, sender, record = body[:16], body[21:86], body[86:]
        shared = self.private.exchange(ec.ECDH(), _point(sender))
        info = b"WebPush: info\0" + self.public + sender
        material = HKDF(SHA256(), 32, self.auth, info).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(material)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(material)
        padded = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
        assert padded.endswith(b"\2")
        return padded[:-1]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        try:
            status, headers = self.server.devices[self.path].take(self.headers, body)
        except Exception as fault:
            self.server.faults.append(fault)
            status, headers = 400, {}
        if status == HANG:
            self.server.closing.wait(LONGEST_HANG_SECONDS)
            return
        with suppress(OSError):
            self.send_response(status)
            for name, value in (headers | {"Content-Length": "0"}).items():
                self.send_header(name, value)
            self.end_headers()

    def log_message(self, *details):
        pass


class PushService(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self):
        super().__init__(("127.0.0.1", free_port()), _Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.devices, self.faults, self.closing = {}, [], threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *details):
        self.closing.set()
        self.shutdown()
        self.server_close()
        assert self.faults == []

    def device(self):
        device = Device(f"http://{self.host}")
        self.devices[device.path] = device
        return device
