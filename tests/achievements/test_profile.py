"""What a profile leads with."""

import re

from achievements.templatetags import achievements
from tests.support import dailies
from tests.support.accounts import sign_up
from tests.support.achievements import find
from tests.support.pages import text_of


def headings(page):
    return re.findall(r"<h2[^>]*>([^<]+)", page.text.partition("</main>")[0])


def test_the_earned_come_first_then_the_near_and_the_rest_are_folded(ada, eve):
    sign_up(ada, "ada")
    find(ada), find(ada)
    page = ada.get("/profile")
    assert headings(page)[0] == "Achievements"
    assert re.search(
        r"Eureka .* Up next Mind reader 2 of 3 .* More to discover .* Champion", text_of(page)
    )
    assert "solver" not in page.text
    public = text_of(eve.get("/u/ada"))
    assert [name in public for name in ("Eureka", "Up next", "Champion")] == [True, False, False]


def test_the_oldest_of_many_are_folded(clock, ada, monkeypatch):
    monkeypatch.setattr(achievements, "EARNED_SHOWN", 1)
    find(ada, rules="colours")
    clock.jump(days=1)
    find(ada)
    assert re.search(r"Well under par .* Earned earlier Eureka", text_of(ada.get("/profile")))


def test_only_a_feat_asks_for_five_letters(ada):
    text = text_of(ada.get("/profile"))
    assert "three times in one game. Five letters or more." in text
    assert "Find your first word. Five letters" not in text


def test_with_none_earned_they_do_not_lead(ada, eve):
    sign_up(ada, "ada")
    for page in (ada.get("/profile"), eve.get("/profile")):
        assert headings(page)[:2] == ["Try something new", "Achievements"]
    assert "Achievements" not in eve.get("/u/ada").text


def test_the_daily_duel_has_a_record_with_no_zeros(clock, ada):
    dailies.lose(ada)
    assert "Daily duel record Played 1 Streak 1 Best streak 1" in text_of(ada.get("/profile"))
    clock.jump(days=1)
    dailies.win(ada, misses=2)
    dailies.win(ada, dailies.begin(ada, date="2027-02-01"))
    dailies.win(ada, dailies.begin(ada, rules="colours"))
    page = ada.get("/profile")
    assert re.search(r"duel record Played 2 % won 50 Streak 2 Best streak 2 .* 3: 1", text_of(page))
    assert headings(page)[1:3] == ["Daily duel record", "Daily Colours record"]
