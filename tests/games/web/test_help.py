import re

import pytest

from tests.support.pages import text_of

CLASSIC = ("The first exact guess wins.", "no need to rush", "You can claim the win")


def help_of(player, **options):
    page = player.get(f"/g/{player.create(**options)['code']}")
    page.content = re.search(r'(?s)<dialog id="help".*?</dialog>', page.text)[0]
    return text_of(page)


def test_how_to_play_opens_with_five_rules_and_the_rest_is_folded_away(ada):
    page = re.search(r"(?s)</h1>(.*)</main>", ada.get("/how-to-play").text)[1]
    shown = re.sub(r"(?s)<details>.*?</details>", "", page)
    assert shown.lstrip().startswith("<ol")
    assert shown.count("<li>") == 5
    for topic in ("Equal turns.", "A clock.", "A slow game", "Ratings", "A race", "Daily Colours"):
        assert topic in page
        assert topic not in shown


def test_a_games_help_does_not_contradict_its_options(ada):
    def rules_given(**options):
        page = help_of(ada, **options)
        return [rule in page for rule in CLASSIC]

    assert rules_given() == [True, True, True]
    assert rules_given(equal_turns=True) == [False, True, True]
    assert rules_given(clock="brisk") == rules_given(days=3) == [True, False, False]
    assert rules_given(mode="computer", level=1) == [True, True, False]


@pytest.mark.parametrize(
    ("options", "true", "untrue"),
    [
        ({"mode": "solo", "rules": "counts"}, "as many guesses as you need", "Take turns"),
        ({"mode": "solo"}, "You have 6 guesses", "Pick a secret"),
        ({"rules": "colours"}, "Take turns", "one number"),
    ],
)
def test_a_games_help_gives_the_rules_of_that_game(ada, options, true, untrue):
    page = help_of(ada, **options)
    assert true in page
    assert untrue not in page
