"""A club's tables and weeks."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from clubs import models
from tests.support.dailies import MISSES, begin, lose, win
from tests.support.groups import Club
from tests.support.histories import fill_club
from tests.support.pages import text_of


def colours(player, **request):
    return begin(player, rules="colours", **request)


def week(club, player):
    rows = club.view(player)["week"]["standings"]
    return [(row["place"], row["nickname"], row["points"]) for row in rows]


@pytest.mark.parametrize("rules", ["counts", "colours"])
def test_scores_show_at_once_and_boards_only_to_those_who_have_finished(club, ada, ben, cy, rules):
    found = win(ben, begin(ben, rules=rules), misses=2)["result"]["opponent_secret"]
    lose(cy, begin(cy, rules=rules))
    other = "counts" if rules == "colours" else "colours"
    win(ada, begin(ada, rules=other))
    own = begin(ada, rules=rules)
    ada.guess(own["code"], MISSES[-1])

    assert club.today(ada, rules, "score", "guesses") == [("Ben", 3, None), ("Cy", None, None)]
    for page in (club.page, f"{club.page}/{rules}"):
        # The word itself is an everyday one, such as TABLE, that the markup may have anyway.
        text = ada.get(page).text.lower()
        assert 'class="tile"' not in text
        assert MISSES[0] not in text

    win(ada, own, misses=1)
    assert dict(club.today(ada, rules, "place")) == {"Ben": 1, "Ada": 1, "Cy": 3}
    board = dict(club.today(ada, rules, "guesses"))["Ben"]
    assert [guess["word"] for guess in board] == [*MISSES[:2], found]
    assert MISSES[0].upper() in ada.get(f"{club.page}/{rules}").text


def test_only_attempts_that_counted_are_in_it(club, clock, ada, ben, cy):
    ada.do(begin(ada)["code"], "leave")
    late = begin(ben)
    clock.jump(days=3)
    win(ben, late)
    win(cy, begin(cy, date="2027-03-01"))
    assert ada.get(f"{club.api}?date=2027-03-01").json()["today"]["counts"] == []
    assert week(club, ada) == []
    assert cy.view(begin(cy, date="2027-03-01")["code"])["clubs"] == []


def test_colours_compare_by_number_across_time_zones(club, clock, ada, ben):
    ada.client.cookies["utc_offset"], ben.client.cookies["utc_offset"] = "780", "-480"
    win(ada, colours(ada, date="2027-03-02"))
    assert club.view(ada)["dates"] == {"counts": "2027-03-01", "colours": "2027-03-02"}
    assert club.today(ben, "colours") == []
    assert ben.get(f"{club.api}?date=2027-03-02").json()["today"]["colours"] == []

    clock.jump(hours=22)
    win(ben, colours(ben), misses=1)
    assert club.today(ben, "colours", "score") == [("Ada", 1), ("Ben", 2)]


def test_a_result_shows_the_place_in_each_club(club, ada, ben, cy, eve):
    office = Club(eve, ben, name="Office")
    win(ada), win(cy, misses=4), win(eve, misses=3)
    assert "clubs" not in begin(ben)
    assert win(ben, misses=2)["clubs"] == [
        {"code": office.code, "name": "Office", "place": 1, "players": 2},
        {"code": club.code, "name": "The Lovelaces", "place": 2, "players": 3},
    ]
    assert "Office 1st of 2 The Lovelaces 2nd of 3" in text_of(ben.get("/daily"))


def test_a_week_counts_the_best_five_of_each_daily_and_keeps_its_winner(club, clock, ada, ben, cy):
    for day in range(7):
        win(ada, colours(ada), misses=2)
        if day < 5:
            win(ben, colours(ben), misses=2)
        if day == 4:
            lose(ben)
        assert day < 6 or week(club, cy) == [(1, "Ben", 26), (2, "Ada", 25)]
        clock.jump(days=1)
    assert week(club, cy) == []
    assert "Ben leads with 26 points, until Sunday" in text_of(cy.get(club.page))
    clock.jump(days=1)
    assert "Ben won with 26 points" in text_of(cy.get(club.page))

    club.do(ben, "leave")
    assert "1 March to 7 March 2027 Former member won" in text_of(cy.get(f"{club.page}/weeks"))


def test_joining_late_wins_no_past_week(club, clock, ada, eve):
    win(eve), win(ada, misses=5)
    clock.jump(days=9)
    club.do(eve, "join", nickname="Eve")
    text = text_of(ada.get(f"{club.page}/weeks"))
    assert "Ada won" in text
    assert "Eve" not in text
    assert len(ada.get(f"{club.api}?date=2027-03-01").json()["today"]["counts"]) == 1


def test_time_out_of_the_club_counts_for_no_week_and_no_seniority(club, clock, ada, ben, cy):
    win(ben)
    clock.jump(days=8)
    club.do(ben, "leave")
    win(ben), win(ada, misses=5)
    clock.jump(days=14)
    club.do(ben, "join", nickname="Ben")
    text = text_of(ada.get(f"{club.page}/weeks"))
    assert "14 March 2027 Ada won" in text
    assert "7 March 2027 Ben won" in text
    club.do(ada, "leave")
    assert club.view(cy)["owner"] == club.id_of(cy)


@pytest.mark.parametrize(("zone", "winner"), [("0", "Former member won"), ("-600", "Eve won")])
def test_a_week_turns_at_each_members_own_midnight(club, clock, ada, ben, eve, zone, winner):
    win(eve), win(ben, misses=2), win(ada, misses=5)
    clock.set("2027-03-08T09:00")
    club.do(ben, "leave")
    eve.client.cookies["utc_offset"] = zone
    club.do(eve, "join", nickname="Eve")
    clock.jump(days=1)
    assert winner in text_of(ada.get(f"{club.page}/weeks"))


def test_the_text_for_a_chat_has_the_sites_own_name(club, ada, settings):
    settings.SITE_NAME = "Tom & Jo's"
    assert ada.get(club.page).context["share_text"].startswith("The Lovelaces in Tom & Jo's\n")


def test_the_text_for_a_chat_has_scores_and_no_way_in(club, ada, ben):
    assert 'aria-labelledby="table-title" hidden' in ada.get(club.page).text
    win(ben, misses=1), lose(ada, colours(ada))
    assert 'aria-labelledby="table-title" hidden' not in ada.get(club.page).text
    assert ada.get(club.page).context["share_text"].split("\n\n") == [
        "The Lovelaces in The Word Game",
        "Daily No. 425\n1st Ben: 2 guesses",
        "Daily Colours No. 425\n1st Ada: lost",
        "This week\n1st Ben: 13 points\n2nd Ada: 1 point",
        "http://testserver",
    ]


def test_200_members_with_a_year_of_results_take_the_queries_of_3(club, clock, ada):
    def queries():
        ada.get(club.page)  # The first look stores the final weeks.
        counts = []
        for path in (club.page, club.api, f"{club.page}/weeks", f"{club.page}/colours"):
            with CaptureQueriesContext(connection) as made:
                assert ada.get(path).status_code == 200
            counts.append(len(made))
        return counts

    models.Club.objects.update(first_day="2026-12-07")
    win(ada, colours(ada))
    few = queries()
    fill_club(club.code, members=197, days=365, turnout=1 / 25)
    assert "198 of 200 played" in text_of(ada.get(club.page))
    assert "won with 4 points" in text_of(ada.get(f"{club.page}/weeks?page=6"))
    assert queries() == few
