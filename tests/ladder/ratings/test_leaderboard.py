import re
from datetime import timedelta

import pytest

from accounts.models import Player, User
from chat.models import Report
from games.stats.charts import rating_chart
from ladder import leaderboard
from ladder.exclusions import may_be_rated
from ladder.ratings import pairing_ratings
from tests.support.pages import text_of
from tests.support.ratings import FIRST_WIN, account, beat, give_rating, unrank


def listed(visitor, query=""):
    return re.findall(r'href="/u/(\w+)"', visitor.get(f"/leaderboard{query}").text)


def told(person):
    return text_of(person.get("/leaderboard"))


def choose(person, wish):
    return person.submit("/profile/leaderboard", {"listed": wish})


def test_only_settled_active_ratings_are_listed(clock, eve):
    assert "First place is up for grabs" in told(eve)
    people = {}
    for name, rating, details in [
        ("second", 1600, {"deviation": 110}),
        ("first", 1700, {"days_ago": 29}),
        ("new", 1900, {"deviation": 111}),
        ("rusty", 1900, {"deviation": 105, "days_ago": 10}),
        ("absent", 1900, {"days_ago": 30}),
        ("painter", 1900, {"rules": "colours"}),
        ("shy", 1900, {}),
        ("unranked", 1900, {}),
        ("closed", 1900, {}),
    ]:
        people[name] = account(name)
        give_rating(people[name].player, rating, **details)
    choose(people["shy"], "no")
    unrank(people["unranked"])
    User.objects.filter(username="closed").update(is_active=False)

    assert (listed(eve), listed(eve, "?rules=colours")) == (["first", "second"], ["painter"])
    assert "Want a place on the board?" in told(eve)
    for name, sentence in {
        "second": "You are number 2 , with a rating of 1600",
        "new": "1900 provisional . It should take about 1 more rated game to settle",
        "rusty": "1900 provisional",
        "absent": "One rated game with these clues puts you on the board again",
        "painter": "Your first rated game with these clues gives you a rating",
        "shy": "You would be number 1",
        "unranked": "taken you off the ladder",
    }.items():
        assert sentence in told(people[name])


def test_a_place_below_the_table_is_still_given_and_ties_agree_with_it(ada, ben, cy, monkeypatch):
    monkeypatch.setattr(leaderboard, "PLACES_SHOWN", 2)
    for person in (cy, ben, ada):
        give_rating(person.player, 1500)
    assert listed(cy) == ["ada", "ben"]
    assert "You are number 2" in told(ben)
    assert "You are number 3" in told(cy)


def test_a_suspended_player_is_left_out_for_as_long_as_it_lasts(clock, ada, ben):
    give_rating(ada.player, 1600)
    give_rating(ben.player, 1500)
    report, until = Report.objects.create(words=[]), clock.now + timedelta(days=1)
    for player in (ada.player, None):  # A deleted player's suspension is kept.
        report.decisions.create(player=player, action="suspend", until=until)
    assert listed(ben) == ["ben"]
    assert "You are number 1" in told(ben)
    assert "You would be number 1" in told(ada)
    assert "not listed while you are suspended" in told(ada)
    clock.jump(days=1)
    assert listed(ben) == ["ada", "ben"]


def test_opting_out_and_being_unranked_are_undone_separately(ada):
    give_rating(ada.player, 1500)
    assert "Opt out" in text_of(ada.get("/profile"))
    for _ in range(2):
        assert choose(ada, "no").url == "/profile#ratings"
    unrank(ada)
    unrank(ada, False)
    assert (listed(ada), "Opt in" in text_of(ada.get("/profile"))) == ([], True)
    unrank(ada)
    choose(ada, "yes")
    assert listed(ada) == []
    unrank(ada, False)
    assert listed(ada) == ["ada"]


def test_bad_requests_are_refused(ada, eve):
    eve.create()
    assert (choose(eve, "no").status_code, choose(ada, "maybe").status_code) == (403, 400)
    assert eve.get("/leaderboard?rules=chess").status_code == 404


def test_a_profile_plots_each_rating_for_anyone_and_the_download_has_it(ada, ben, eve):
    assert "Ratings" not in text_of(eve.get("/u/ada"))
    code = beat(ada, ben)
    page = eve.get("/u/ada")
    assert f"With counts: {FIRST_WIN} provisional" in text_of(page)
    assert f"the oldest first: 1500, {FIRST_WIN}" in page.text
    assert "Opt out" not in page.text

    data = ada.get("/profile/export").json()["ladder"]
    assert [(game["code"], round(game["after"])) for game in data["games"]] == [(code, FIRST_WIN)]
    assert (data["ratings"][0]["games"], data["opted_out"]) == (1, False)


@pytest.mark.parametrize("ratings", [[1500, 1500], [1499, 1501], [1500, 1662, 1338], [-20, 2900]])
def test_a_plot_holds_every_rating_between_a_few_levels(ratings):
    chart = rating_chart(ratings)
    assert 2 <= len(chart.levels) <= 5
    assert all(4 <= y <= 94 for _x, y in chart.lines[0])


def test_what_pairing_is_told(ada, ben, cy):
    guest = Player.objects.create()
    give_rating(ada.player, 1650)
    unrank(ben)
    choose(cy, "no")
    ids = [ada.player.pk, ben.player.pk, cy.player.pk, guest.pk]
    assert list(pairing_ratings(ids, "counts").values()) == [1650, 1500, 1500, 1500]
    assert pairing_ratings(ids, "colours")[ids[0]] == 1500
    assert may_be_rated(ids) == {ids[0], ids[2]}


@pytest.mark.parametrize("model", ["rating", "ratingentry", "exclusion"])
def test_the_admin_can_only_read(ada, ben, admin_client, model):
    beat(ada, ben)
    unrank(ada)
    assert ">ada<" in admin_client.get(f"/admin/ladder/{model}/?q=ada").text
    assert admin_client.get(f"/admin/ladder/{model}/add/").status_code == 403
