"""Reading settings from the environment, with a message that names a bad one."""

import hashlib
import os
import re
import secrets
import tempfile
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote, urlsplit

import limits
import platformdirs
from django.core.exceptions import ImproperlyConfigured, ValidationError
from django.core.validators import EmailValidator

# Every variable that has been asked for. Any other WORDGAME_ one is a slip, which
# `wordgame check --deploy` points out.
names_read: set[str] = set()


def text(name: str, default: str = "") -> str:
    names_read.add(name)
    return os.environ.get(name, "").strip() or default


def line(name: str, default: str = "", *, longest: int) -> str:
    """Text for people to read. `docker run --env-file` leaves the quotes round a value."""
    value = text(name)
    if re.fullmatch(r"\"[^\"]*\"|'[^']*'", value):
        value = value[1:-1].strip()
    value = unicodedata.normalize("NFC", value)
    kinds = {unicodedata.category(character) for character in value}
    if "Cs" in kinds:
        raise ImproperlyConfigured(f"{name} must be written in UTF-8, which {value!r} is not.")
    if kinds & {"Cc", "Zl", "Zp"}:
        raise ImproperlyConfigured(
            f"{name} must be one line with no control characters, not {value!r}."
        )
    if len(value) > longest:
        raise ImproperlyConfigured(f"{name} must have {longest} characters or fewer.")
    return value or default


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def flag(name: str) -> bool:
    value = text(name, "0").lower()
    if value not in {"1", "true", "yes", "on", "0", "false", "no", "off"}:
        raise ImproperlyConfigured(f"{name} must be 1 or 0, not {value!r}.")
    return value in {"1", "true", "yes", "on"}


def choice(name: str, *choices: str) -> str:
    """The first is the default."""
    value = text(name, choices[0]).lower()
    if value not in choices:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}, not {value!r}.")
    return value


def language_codes(name: str, choices: Collection[str]) -> list[str]:
    """In the order given, and without a region, as in pt-BR. The default is all of them."""
    typed = text(name).lower().replace(";", " ").replace(",", " ").split()
    listed = list(dict.fromkeys(_without_region(one, choices) for one in typed))
    for word in listed:
        if word not in choices:
            raise ImproperlyConfigured(f"{name} may list {', '.join(choices)}, but not {word!r}.")
    return listed or list(choices)


def _without_region(code: str, choices: Collection[str]) -> str:
    """A second language is no region: es-en is a mistake, though es-es is not."""
    found = re.fullmatch(r"([a-z]+)[-_]([a-z]{2}|\d{3})", code)
    return found[1] if found and (found[2] == found[1] or found[2] not in choices) else code


def number(name: str, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not {value!r}.")
    return int(value)


def rate(name: str, default: str) -> str:
    value = text(name, default)
    try:
        limits.parse_many(value)
    except ValueError:
        raise ImproperlyConfigured(f"{name} must look like {default!r}, not {value!r}.") from None
    return value


def url(name: str, *schemes: str) -> str:
    """The value is never quoted in the message, because it may hold a password."""
    value = text(name)
    if not value:
        return ""
    try:
        parts = urlsplit(value)
        valid = parts.scheme in schemes and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise ImproperlyConfigured(f"{name} must be a URL that starts with {schemes[0]}://.")
    return value


def hosts(name: str) -> list[str]:
    listed = [host.lower() for host in words(name)]
    for host in listed:
        if not re.fullmatch(r"([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?", host):
            raise ImproperlyConfigured(f"{name} must list hosts as host[:port], not {host!r}.")
    return listed


def push_contact(name: str) -> str:
    value = text(name)
    if value and not re.fullmatch(r"mailto:[^\s@]+@[^\s@]+|https://[^\s/]\S*", value):
        raise ImproperlyConfigured(f"{name} must be a mailto: or https:// address, not {value!r}.")
    return value


def address_or_url(name: str) -> str:
    value = line(name, longest=500)
    if not value:
        return ""
    with suppress(ValueError, ValidationError):
        if found := _web_address(value) or _email_address(value):
            return found
    raise ImproperlyConfigured(
        f"{name} must be one email address, or a URL that starts with https:// or http://, "
        f"not {value!r}."
    )


def _web_address(value: str) -> str:
    parts = urlsplit(value)
    is_valid = parts.scheme in {"http", "https"} and parts.hostname and parts.port != 0
    return value if is_valid and " " not in value else ""


def _email_address(value: str) -> str:
    """Bare, whether it was written as a link or as `Name <address>`."""
    parts, named = urlsplit(value), re.fullmatch(r"[^<>@]*<(.+)>", value)
    address = unquote(parts.path) if parts.scheme == "mailto" else value
    address = (named[1] if named else address).strip()
    mailbox, _, domain = address.rpartition("@")
    # A home network's domain may have no dot.
    EmailValidator(allowlist=re.findall(r"^[\w-]+$", domain))(address)
    return "" if "://" in value or '"' in mailbox else address


def oauth_keys(prefix: str) -> dict[str, str]:
    keys = {"client_id": text(f"{prefix}_CLIENT_ID"), "secret": text(f"{prefix}_SECRET")}
    if any(keys.values()) and not all(keys.values()):
        raise ImproperlyConfigured(f"{prefix}_CLIENT_ID must be set together with {prefix}_SECRET.")
    return keys if all(keys.values()) else {}


def data_dir() -> Path:
    folder = Path(text("WORDGAME_DATA_DIR") or platformdirs.user_data_dir("wordgame"))
    folder = folder.expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot use {folder} for data ({error.strerror}). Set WORDGAME_DATA_DIR."
        ) from None
    return folder


def stored_secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    if not path.exists():
        # A link appears whole or not at all, so processes that start together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            path.hardlink_to(draft.name)
    return path.read_text().strip()


def replace_secret_key(folder: Path, key: str) -> None:
    with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
        draft.write(key)
    Path(draft.name).replace(folder / "secret_key")


def folder_digest(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            digest.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:10]
