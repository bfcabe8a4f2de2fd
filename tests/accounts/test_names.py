"""The one rule for names, by which guests, nicknames and clubs are all read."""

import pytest
from django.core.exceptions import ValidationError

from accounts.names import are_alike, chosen_name
from clubs.names import read_club_name, read_nickname
from games.refusals import Refusal

FAMILY = "👨\u200d👩\u200d👧\u200d👦"
KISS = "👩🏽\u200d❤\ufe0f\u200d💋\u200d👨🏿"
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
WALES = "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"


def read_guest_name(typed):
    return chosen_name(typed).removeprefix("Guest ").strip("\u2068\u2069")


everywhere = pytest.mark.parametrize("read", [read_nickname, read_club_name, read_guest_name])


@everywhere
@pytest.mark.parametrize(
    "name",
    [
        f"Kai {SCOTLAND}",
        "Pakize",
        "Pakizə",
        "Mª José",
        "Gal·la",
        "கிருஷ்ணமூர்த்தி ராமசாமி",
        FAMILY * 3,
        KISS * 16,
        "Ada 🇳🇬",
        "דנה",
        "علی\u200cرضا",
        "น้ำฝน",
        "Марiя",
        "李明",
        "ㅋㅋ",
    ],
    ids=ascii,
)
def test_a_name_is_kept_as_it_is_written(read, name):
    assert read(name) == name


@everywhere
@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("\ufeff Ada\u00a0\u200d\u3000Lee\u200e\r\n", "Ada Lee"),
        ("\u2067Ada\u202e", "Ada"),
        ("Ada\U000e0068\U000e0069", "Ada"),
        ("𝓐𝓭𝓪", "Ada"),
        ("ｶﾞｸ", "ガク"),
    ],
    ids=ascii,
)
def test_what_a_paste_brings_along_is_dropped(read, typed, name):
    assert read(typed) == name


@everywhere
@pytest.mark.parametrize(
    "typed",
    [
        "\ufffc",
        "\ufffc\ufffc",
        "\u3164\uffa0",
        "\u2800\u200d",
        FAMILY * 41,
        "Z" + "\u0336" * 60,
        "\u200d".join("👩" * 30),
        "Paki",
        "fսсk",
        "ᶠᵘᶜᵏ",
    ],
    ids=lambda typed: ascii(typed[:4]),
)
def test_a_blank_endless_or_disguised_name_is_refused(read, typed):
    with pytest.raises((Refusal, ValidationError)):
        read(typed)


@pytest.mark.parametrize("read", [read_nickname, read_guest_name])
@pytest.mark.parametrize("typed", ["Аdmin", "Yоu", "ᎷODERATOR"])
def test_a_reserved_name_is_refused_however_it_is_spelled(read, typed):
    with pytest.raises((Refusal, ValidationError)):
        read(typed)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ana", "Аna"),
        ("ana", "АNA"),
        ("BOB", "ВОВ"),
        ("O'Neil", "O’Neil"),
        ("O'Neil", "o´neil"),
        ("Ian", "lan"),
        ("Mª José", "Ma José"),
        ("علي", "علی"),
        ("Kai 🏴", "Kai 🏴\U000e0078\U000e007f"),
    ],
    ids=ascii,
)
def test_twins(one, other):
    assert are_alike(one, other)


@pytest.mark.parametrize(
    ("one", "other"),
    [("Ian", "Lan"), ("Jose", "José"), ("Team 1", "Team L"), (SCOTLAND, WALES), ("דנה", "דינה")],
    ids=ascii,
)
def test_names_that_a_reader_tells_apart(one, other):
    assert not are_alike(one, other)
