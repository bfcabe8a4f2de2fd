"""The key by which push services know this site (VAPID, RFC 8292)."""

from base64 import urlsafe_b64encode

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from alerts.models import VapidKey


def private_pem() -> str:
    """Made by whichever server needs it first."""
    key = VapidKey.objects.first()
    key = key or VapidKey.objects.get_or_create(pk=1, defaults={"private_pem": _new_pem()})[0]
    return key.private_pem


def public_key() -> str:
    """As a browser takes it."""
    key = serialization.load_pem_private_key(private_pem().encode(), None).public_key()
    form = serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
    return urlsafe_b64encode(key.public_bytes(*form)).decode().rstrip("=")


def _new_pem() -> str:
    form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    key = ec.generate_private_key(ec.SECP256R1())
    return key.private_bytes(*form, serialization.NoEncryption()).decode()
