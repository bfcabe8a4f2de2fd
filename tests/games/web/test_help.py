from tests.support.pages import text_of

CLASSIC = ("The first to guess it exactly wins.", "Time never counts.", "you may claim the win")


def test_the_classic_rules_come_first_and_the_options_after(ada):
    page = text_of(ada.get("/how-to-play"))
    options = ("Equal turns.", "Common secrets.", "A clock.", "Quick match finds", "Ratings help")
    places = [page.index(words) for words in (*CLASSIC, *options)]
    assert places == sorted(places)


def test_a_games_help_does_not_contradict_its_options(ada):
    def rules_given(**options):
        page = text_of(ada.get(f"/g/{ada.create(**options)['code']}"))
        return [rule in page for rule in CLASSIC]

    assert rules_given() == [True, True, True]
    assert rules_given(equal_turns=True) == [False, True, True]
    assert rules_given(clock="brisk") == [True, False, False]
