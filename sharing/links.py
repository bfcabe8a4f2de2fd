"""The link to a result. It is the game's code and the seat, enciphered, so nothing is stored.

They fill part of one AES block, and zeros fill the rest. Only the site's key can make a token that
deciphers to those zeros, or get the code back from one.
"""

import re

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.http import int_to_base36

from games import codes

BLOCK_BYTES = 16
_TOKEN = re.compile(r"[0-9a-z]{1,25}")
_BLOCK = re.compile(rb"([0-9A-Z]{%d})([01])\0+" % codes.LENGTH)


def path_of(code: str, seat: int) -> str:
    """It has only letters and digits, which no chat app takes for markup."""
    block = _cipher().encryptor().update(f"{code}{seat}".encode().ljust(BLOCK_BYTES, b"\0"))
    return reverse("shared_result", args=[int_to_base36(int.from_bytes(block))])


def read(token: str) -> tuple[str, int] | None:
    """The code and the seat, or None if this site did not make the token."""
    if not _TOKEN.fullmatch(token) or (number := int(token, 36)) >= 256**BLOCK_BYTES:
        return None
    found = _BLOCK.fullmatch(_cipher().decryptor().update(number.to_bytes(BLOCK_BYTES)))
    return (found[1].decode(), int(found[2])) if found else None


def _cipher() -> Cipher[modes.ECB]:
    key = salted_hmac("sharing.links", "key", algorithm="sha256").digest()
    return Cipher(algorithms.AES(key), modes.ECB())
