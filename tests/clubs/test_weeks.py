"""A week is the same in every time zone, and stays as it is once it is final."""

import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from tests.support.accounts import delete_profile, sign_in, sign_up
from tests.support.dailies import begin, lose, win
from tests.support.groups import Club, Race
from tests.support.pages import text_of

LOS_ANGELES, TOKYO = "-480", "540"


def colours(player):
    """That of the player's own date."""
    zone = player.client.cookies.get("utc_offset")
    local = timezone.now() + timedelta(minutes=int(zone.value) if zone else 0)
    return begin(player, rules="colours", date=local.date().isoformat())


def first_week(club, player, *columns):
    rows = player.get(f"{club.api}?date=2027-03-01").json()["week"]["standings"]
    return [tuple(row[name] for name in ("nickname", "place", "points", *columns)) for row in rows]


def test_the_same_games_score_the_same_in_every_zone(club, clock, ada, ben):
    ada.client.cookies["utc_offset"] = LOS_ANGELES
    for day in range(2, 7):
        clock.set(f"2027-03-0{day}T05:05")
        for player in (ada, ben):
            win(player), win(player, colours(player))
    for viewer in (ada, ben):
        assert first_week(club, viewer, "days") == [("Ada", 1, 105, 5), ("Ben", 1, 105, 5)]


def test_a_sunday_evenings_duel_is_shown_under_monday_and_in_its_week(club, clock, ada):
    ada.client.cookies["utc_offset"] = LOS_ANGELES
    clock.set("2027-03-08T05:05")
    win(ada), win(ada, colours(ada))
    page = ada.get(club.page)
    text = text_of(page)
    assert "Sunday 7 March and Monday 8 March Day before" in text
    assert "Daily No. 432 Monday 8 March, part of next week" in text
    assert "Daily Colours No. 431 Sunday 7 March 1 of 3" in text
    assert re.search(r"1 March to 7 March .* Ada \(you\) 1 7 .* 8 March to 14 March .* 1 14", text)

    day_before = re.search(r'href="([^"]+)">Day before', page.text)[1]
    text = text_of(ada.get(club.page + day_before))
    assert "Sunday 7 March Day before" in text
    assert "Daily No. 431" in text
    assert "Next week" not in text


def test_a_monday_mornings_duel_is_shown_under_sunday(club, clock, ada):
    ada.client.cookies["utc_offset"] = TOKYO
    clock.set("2027-03-07T22:00")
    win(ada)
    text = text_of(ada.get(club.page))
    assert "Daily No. 431 Sunday 7 March, part of last week" in text
    assert "The week before: Ada leads with 14 points" in text


@pytest.mark.parametrize("how", ["removed", "left", "deleted"])
def test_only_a_name_goes_from_a_final_week(club, clock, ada, ben, cy, how):
    win(ben, misses=1), win(ada, misses=2)
    winner = club.id_of(ben)
    clock.set("2027-03-08T13:00:01")
    if how == "removed":
        club.do(ada, "remove", member=winner)
    elif how == "left":
        club.do(ben, "leave")
    else:
        delete_profile(ben)
    assert first_week(club, cy) == [("Former member", 1, 13), ("Ada", 2, 12)]
    assert "Former member won with 13 points" in text_of(cy.get(f"{club.page}/weeks"))


def test_an_old_days_text_for_a_chat_names_its_week(club, clock, ada):
    win(ada)
    clock.jump(days=9)
    text = ada.get(f"{club.page}?date=2027-03-01").context["share_text"]
    assert "Week of 1 March\n1st Ada: 14 points" in text


def test_signing_in_brings_no_result_into_a_final_week(club, clock, ada, ben, cy, eve):
    sign_up(eve, "eve_e")
    win(ben, misses=1), win(ada, misses=2), win(cy, misses=3), win(eve), win(eve, colours(eve))
    clock.set("2027-03-08T13:00:01")
    sign_in(cy, "eve_e")
    assert first_week(club, ada) == [("Ben", 1, 13), ("Ada", 2, 12), ("Cy", 3, 11)]
    assert cy.get("/profile/export").json()["clubs"][0]["weeks"] == [
        {"monday": "2027-03-01", "place": 3, "points": 11, "days": 1, "games": 1}
    ]


def test_two_members_who_become_one_both_keep_their_rows(club, clock, ada, ben, cy):
    sign_up(cy, "cy_c")
    win(ben, misses=1), win(ada, misses=2), win(cy, misses=3)
    clock.jump(days=7)
    win(ben)
    clock.jump(days=8)
    sign_in(ben, "cy_c")
    assert first_week(club, ada) == [("Former member", 1, 13), ("Ada", 2, 12), ("Cy", 3, 11)]
    assert "14 March 2027 Cy won" in text_of(ada.get(f"{club.page}/weeks"))


def test_letting_someone_back_in_wins_them_no_final_week(club, clock, ada, ben):
    win(ben), win(ada, misses=2)
    rival = club.id_of(ben)
    clock.set("2027-03-08T09:00")
    club.do(ada, "remove", member=rival)
    clock.jump(days=1)
    club.do(ada, "readmit", member=rival)
    assert first_week(club, ada) == [("Ada", 1, 12)]


def test_a_week_takes_results_until_it_is_final(club, clock, ada, ben):
    ben.client.cookies["utc_offset"] = "-720"
    clock.set("2027-03-08T11:59")
    board = colours(ben)
    clock.set("2027-03-08T13:00")
    assert first_week(club, ada) == []
    win(ben, board)
    clock.jump(seconds=1)
    assert first_week(club, ada) == [("Ben", 1, 7)]


@pytest.mark.django_db(transaction=True)
def test_an_upgrade_keeps_the_winners_of_final_weeks(clock, ada, ben, cy, eve):
    club = Club(ada, ben, cy, eve)
    # Ada's six games are on six days, and Ben's on five. By the old rule only five days counted.
    for day in range(6):
        win(ada, colours(ada) if day else None, misses=0 if day else 7)
        if day < 5:
            win(ben, colours(ben))
        if day == 0:
            lose(ben), win(eve)
            cy.do(begin(cy)["code"], "leave")
        clock.jump(days=1)
    club.do(ada, "remove", member=club.id_of(eve))
    assert first_week(club, cy) == [("Ada", 1, 42), ("Ben", 2, 36)]
    clock.jump(days=2)
    win(cy)
    race = Race(ada, ben)
    race.do(ada, "start"), race.do(ada, "end")

    call_command("migrate", "clubs", "0001", verbosity=0)
    clock.jump(days=1)
    call_command("migrate", verbosity=0)
    assert first_week(club, cy, "days", "games") == [("Ben", 1, 36, 5, 6), ("Ada", 2, 35, 6, 6)]
    win(cy)
    assert club.view(cy)["week"]["standings"][0]["points"] == 28
    assert race.view(ben)["ended_early"]
