"""Refusals are tried on the validator alone. Nothing here sends anything."""

import pytest

from alerts.push.webpush import is_refused_by_apple, service_of


@pytest.fixture(autouse=True)
def _more_hosts(settings):
    settings.PUSH_HOSTS = ["push.example", "other.example:8443", "127.0.0.1:9000", "[::1]:9000"]


@pytest.mark.parametrize(
    ("origin", "path"),
    [
        ("https://fcm.googleapis.com", "/fcm/send/dQw:APA91b-x_y"),
        ("https://updates.push.services.mozilla.com", "/wpush/v2/gAAAAAB="),
        ("https://web.push.apple.com", "/QGuQ"),
        ("https://wns2-par02p.notify.windows.com", "/w/?token=BQYAAA%2bx%3d"),
        ("https://push.example", "/a"),
        ("https://other.example:8443", "/a"),
        ("http://127.0.0.1:9000", "/a"),
        ("http://[::1]:9000", "/a"),
    ],
)
def test_known_and_listed_services_are_accepted(origin, path):
    assert service_of(origin + path) == origin


def test_an_origin_has_no_capitals_and_no_usual_port():
    assert service_of("HTTPS://FCM.googleapis.com:443/a") == "https://fcm.googleapis.com"


@pytest.mark.parametrize(
    "endpoint",
    [
        "",
        "https://example.com/a",
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://storage.googleapis.com/a",
        "https://fcm.googleapis.com.example.com/a",
        "https://fcmxgoogleapis.com/a",
        "https://notpush.apple.com/a",
        f"https://{'a' * 64}.push.apple.com/a",
        "https://fcm.googleapis.com@example.com/a",
        "https://user@fcm.googleapis.com/a",
        "https://example.com\\@fcm.googleapis.com/a",
        "https://example.com#.push.apple.com/a",
        "https://example.com/.push.apple.com/a",
        "https://fcm.googleapis.com/a\r\nHost: example.com",
        "https://fcm.googleapis.com/a\n",
        "https://fcm.googleapis.com/\0",
        "https://fcm.googleapi\u017f.com/a",
        "https://fcm.googleapis.com/" + "a" * 2000,
        "http://push.example/a",
        "https://sub.push.example/a",
        "https://other.example/a",
        "http://127.0.0.1:9001/a",
        "http://127.0.0.1/a",
        "http://localhost:9000/a",
        "ftp://push.example/a",
    ],
)
def test_any_other_address_is_refused(endpoint):
    assert service_of(endpoint) is None


@pytest.mark.parametrize(
    ("contact", "is_refused"),
    [
        ("mailto:wordgame@localhost", True),
        ("https://words.local:8443", True),
        ("mailto:me@words.invalid", True),
        ("https://local.example.com", False),
        ("mailto:local@example.com", False),
    ],
)
def test_contacts_that_apple_refuses_are_known(contact, is_refused):
    assert is_refused_by_apple(contact) is is_refused
