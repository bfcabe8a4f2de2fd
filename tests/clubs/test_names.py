import pytest

from clubs.names import key_of, read_club_name, read_nickname
from games.refusals import Refusal


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Mary \t Jane\n", "Mary Jane"),
        ("\uff21da", "Ada"),
        ("Zoe\u0308", "Zo\u00eb"),
        ("\u202eBen\x00", "Ben"),
        ("\u674e\u660e", "\u674e\u660e"),
        ("\U0001f469\u200d\U0001f3eb", "\U0001f469\u200d\U0001f3eb"),
        ("Mr O'Brien", "Mr O'Brien"),
        ("Scunthorpe 7B", "Scunthorpe 7B"),
        ("x" * 20, "x" * 20),
    ],
)
def test_a_name_is_tidied(typed, name):
    assert read_nickname(typed) == read_club_name(typed) == name


@pytest.mark.parametrize(
    "typed",
    ["", "  ", "...", "\u200b", "\u3164", "x" * 41, " " * 10**6 + "x", "fuck", "F\u00fcck off"],
    ids=lambda typed: ascii(typed[:10]),
)
@pytest.mark.parametrize("read", [read_nickname, read_club_name])
def test_an_empty_long_or_rude_name_is_refused(read, typed):
    with pytest.raises(Refusal):
        read(typed)


@pytest.mark.parametrize("typed", ["x" * 21, "You", "MODERATOR"])
def test_what_only_a_club_may_be_called(typed):
    assert read_club_name(typed) == typed
    with pytest.raises(Refusal):
        read_nickname(typed)


@pytest.mark.parametrize(
    ("one", "other"),
    [("Ada", "aDA"), ("Stra\u00dfe", "STRASSE"), ("Ada", "A\u200dda"), ("\u2764", "\u2764\ufe0f")],
)
def test_names_that_look_the_same_have_one_key(one, other):
    assert key_of(read_nickname(one)) == key_of(read_nickname(other))
