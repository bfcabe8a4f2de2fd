"""A stand-in for Google and GitHub on loopback: the authorisation-code flow, and a profile."""

import json
import secrets
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt

CLIENT_ID, SECRET = "the-word-game", "a client secret, long enough to sign with"


class Provider(ThreadingHTTPServer):
    """Says that the visitor is `person`, a name. `fault` is "consent", "token" or None."""

    person = fault = None

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.codes, self.tokens, self.ids = {}, {}, {}

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *details):
        self.shutdown()
        self.server_close()

    def settings(self):
        """For a `Server` that runs `tests.support.with_oauth`."""
        keys = {"STAND_IN_PROVIDER": self.url, "no_proxy": "127.0.0.1"}
        for name in ("GOOGLE", "GITHUB"):
            keys |= {f"WORDGAME_{name}_CLIENT_ID": CLIENT_ID, f"WORDGAME_{name}_SECRET": SECRET}
        return keys

    def id_of(self, person):
        return self.ids.setdefault(person, len(self.ids) + 1)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        if url.path == "/login/oauth/authorize":
            return self.authorise(dict(parse_qsl(url.query)))
        person = self.server.tokens[self.headers["Authorization"].split()[1]]
        pages = {
            "/api/v3/user": {"id": self.server.id_of(person), "login": person, "email": None},
            "/api/v3/user/emails": [
                {"email": f"{person}@example.com", "primary": True, "verified": True}
            ],
        }
        return self.reply(200, pages[url.path])

    def authorise(self, query):
        assert query["client_id"] == CLIENT_ID
        answer = {"error": "access_denied"}
        if self.server.fault != "consent":
            answer = {"code": secrets.token_hex()}
            self.server.codes[answer["code"]] = self.server.person
        way_back = f"{query['redirect_uri']}?{urlencode(answer | {'state': query['state']})}"
        self.reply(302, {}, Location=way_back)

    def do_POST(self):
        """Exchanges a code, once. GitHub's client ignores the ID token, which is for Google's."""
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        person = self.server.codes.pop(form["code"], None)
        if not person or form["client_secret"] != SECRET or self.server.fault == "token":
            return self.reply(400, {"error": "invalid_grant"})
        token = secrets.token_hex()
        self.server.tokens[token] = person
        claims = {
            "iss": "https://accounts.google.com",
            "aud": CLIENT_ID,
            "exp": int(time.time()) + 3600,
            "sub": str(self.server.id_of(person)),
            "email": f"{person}@example.com",
            "email_verified": True,
        }
        return self.reply(200, {"access_token": token, "id_token": jwt.encode(claims, SECRET)})

    def reply(self, status, body, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *details):
        pass
