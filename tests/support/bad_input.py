"""Messages that neither transport can act on."""

MALFORMED = [
    b"",
    b"not json",
    b"[]",
    b"null",
    b"7",
    b'"guess"',
    b"{}",
    b'{"type": null}',
    b'{"type": ["guess"]}',
    b'{"type": "dance"}',
    b'{"type": "guess"}',
    b'{"type": "guess", "word": "crane"}',
    b'{"type": "guess", "word": 12345, "number": 1}',
    b'{"type": "guess", "word": ["c", "r", "a", "n", "e"], "number": 1}',
    b'{"type": "guess", "word": "crane", "number": "1"}',
    b'{"type": "guess", "word": "crane", "number": true}',
    b'{"type": "guess", "word": "crane", "number": 1.5}',
    b'{"type": "guess", "word": "crane", "number": 0}',
    b'{"type": "guess", "word": "crane", "number": NaN}',
    b'{"type": "guess", "word": "crane", "number": 1, "seat": 2}',
    b'{"type": "guess", "word": "crane", "number": ' + b"9" * 5000 + b"}",
    b'{"type": "guess", "word": "\\ud800rane", "number": 1}',
    b'{"type": "guess", "word": "\xff\xfe", "number": 1}',
    b'{"type": "lock", "word": null}',
    b'{"type": "leave", "id": "x"}',
    b'{"type": "leave", "x": ' + b"[" * 8000,
    b'{"type": "leave"} {"type": "leave"}',
]


def _post(content_type, body, path="/accounts/login/"):
    head = f"POST {path} HTTP/1.1\r\nCookie: csrftoken={'a' * 32}\r\nX-CSRFToken: {'a' * 32}"
    return f"{head}\r\nContent-Type: {content_type}\r\nContent-Length: {len(body)}\r\n\r\n{body}"


_FORM = "application/x-www-form-urlencoded"
_PARTS = "multipart/form-data; boundary=b"
_ONE_PART = "--b\r\nContent-Disposition: form-data; name=login\r\n\r\n\xff\r\n--b--"
_CHUNKED = "POST /api/games HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n"
# Each without its Host header, and the status that answers it.
ODD_REQUESTS = {
    "long address": (f"GET /join?code={'x' * 17_000} HTTP/1.1\r\n\r\n", 431),
    "address that grows when escaped": (f"GET /{'^' * 7000}x HTTP/1.1\r\n\r\n", 404),
    "long header": (f"GET / HTTP/1.1\r\nCookie: a={'x' * 100_000}\r\n\r\n", 431),
    "long head": ("GET / HTTP/1.1" + f"\r\nX-Pad: {'x' * 1000}" * 20 + "\r\n\r\n", 431),
    "many headers": ("GET / HTTP/1.1" + "\r\nA: b" * 600 + "\r\n\r\n", 400),
    "large body": (_post(_FORM, "x" * 300_000), 413),
    "broken chunk": (f"{_CHUNKED}5\r\nhello\r\nzz\r\n", 400),
    "NUL in the cookie": ('GET / HTTP/1.1\r\nCookie: sessionid="aaaaaaaa\\000"\r\n\r\n', 200),
    "unknown encoding": (_post("text/plain; a*=bogus''%ff", "x"), 200),
    "encoding that is not of text": (
        _post("text/plain; charset=rot13", "x", "/accounts/login/?next=%41"),
        200,
    ),
    "encoding that cannot replace": (_post(f"{_PARTS}; charset=idna", _ONE_PART), 200),
    "encoded boundary": (_post("multipart/form-data; boundary*=bogus''%ff", _ONE_PART), 400),
    "type outside ASCII": (_post("text/pl\xe4in", "x"), 200),
    "parts with no boundary": (_post("multipart/form-data", "x"), 400),
    "unknown encoding in a part": (
        _post(_PARTS, "--b\r\nContent-Disposition: form-data; name*=bogus''%ff\r\n\r\nx\r\n--b--"),
        200,
    ),
    "unknown encoding in Accept": (
        "GET /accounts/login/ HTTP/1.1\r\nAccept: text/html; a*=bogus''%ff\r\n\r\n",
        200,
    ),
    "root outside ASCII": ("GET / HTTP/1.1\r\nDaphne-Root-Path: \xe4\r\n\r\n", 200),
    "NUL in a form": (_post(_FORM, "login=a%00b&password=c%00d"), 200),
    "NUL in a key": ("GET /accounts/password/reset/key/1-%00/ HTTP/1.1\r\n\r\n", 200),
}


def status_of_raw(line, request_text, host):
    line.sendall(request_text.replace("\r\n", f"\r\nHost: {host}\r\n", 1).encode("latin-1"))
    return int(line.recv(1000)[9:12] or 0)
