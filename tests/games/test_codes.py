import pytest

from games.codes import ALPHABET, new_code, read_code


def test_codes_are_eight_unmistakable_characters():
    assert len(new_code()) == 8
    assert not set(ALPHABET) & set("0O1IL5SZ8BUV")


@pytest.mark.parametrize(
    "typed",
    [
        "k7qm2xwd",
        " K7QM 2XWD\n",
        "k7qm-2xwd",
        "K7QM\u20132XWD",
        "Ｋ７ＱＭ２ＸＷＤ",
        "K7QM\u200b2XWD.",
        "https://words.example/g/K7QM2XWD",
        "words.example/g/k7qm2xwd/?utm_source=chat#top",
        "Can you find my word? https://words.example/g/K7QM2XWD. Good luck",
        "https://out.example/?u=https%3A%2F%2Fwords.example%2Fg%2FK7QM2XWD",
    ],
)
def test_ways_of_giving_one_code(typed):
    assert read_code(typed) == "K7QM2XWD"


@pytest.mark.parametrize("typed", ["", "K7QM2XW", "K7QM2XWDD", "K7QM2XW!", "/g/K7QM2XWDD", "Ж" * 8])
def test_what_is_not_a_code(typed):
    assert read_code(typed) is None
