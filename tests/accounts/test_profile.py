import re

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import KarmaEntry, Player, User
from games.editions import current_edition
from games.models import Game, Seat
from games.stats import skill
from solver.word_sets import CLASSIC
from tests.support.accounts import confirm_password, record, sign_up
from tests.support.games import win_in
from tests.support.pages import text_of
from tests.support.players import LocalPlayer, Match


def store_games(player, count):
    start, now, edition = Game.objects.count(), timezone.now(), current_edition(CLASSIC)
    common = {"mode": "online", "rules": "counts", "seed": 0, "starter": 0, "winner": 0}
    ended = {"status": "finished", "end_reason": "solved", "ended_at": now, "edition_id": edition}
    games = Game.objects.bulk_create(
        Game(code=f"{start + n:08}", **common, **ended) for n in range(count)
    )
    rivals = Player.objects.bulk_create(Player() for _ in range(count // 10))
    Seat.objects.bulk_create(
        Seat(game=g, index=0, player=player, score=g.pk % 30 + 1) for g in games
    )
    Seat.objects.bulk_create(
        Seat(game=g, index=1, player=rivals[g.pk % len(rivals)]) for g in games
    )
    KarmaEntry.objects.bulk_create(KarmaEntry(player=player, key=g.code, points=1) for g in games)
    # If PostgreSQL last saw these tables empty, it can take minutes over a join of them.
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")


def test_a_visitor_is_an_empty_guest_and_leaves_no_row(ada):
    assert ada.me() == {
        **{"name": "Guest", "guest": True, "karma": 0, "wins": 0, "losses": 0, "played": 0},
        **{"streak": 0, "best_streak": 0, "badges": [], "draws": 0, "ratings": {}},
        **{"streaks": {}, "best_streaks": {}},
        "achievements": [],
    }
    assert ada.get("/profile").status_code == 200
    assert not Player.objects.exists()


def test_the_profile_and_its_public_version(ada, ben, eve):
    sign_up(ada, "Ada")
    sign_up(ben, "Ben")
    codes = [win_in(2, ada, ben), win_in(5, ada, ben), win_in(1, ben, ada)]
    eve.do(Match(ada, eve).code, "leave")

    page = ada.get("/profile")
    for expected in (
        "Played online 4 Wins 3 Loss 1 Karma 4",
        "Best 2 · average 3.5",
        "Ben Won 2 · lost 1",
        f"{eve.me()['name']} Won 1 · lost 0",
        "Won in 5",
        "Won by forfeit",
        "ada@example.com",
    ):
        assert expected in text_of(page)
    assert all(f'href="/g/{code}"' in page.text for code in codes)
    assert text_of(ada.get("/profile/karma")).count("Finished an online game") == 4

    public = eve.get("/u/ADA")
    assert "Played online 4 Wins 3 Loss 1 Karma 4" in text_of(public)
    assert not [private for private in ("example.com", "/g/", "Ben") if private in public.text]
    assert eve.get("/u/nobody").status_code == 404


def solve(player, *misses, rules="counts", hint=False):
    code = player.create("solo", rules=rules)["code"]
    Seat.objects.filter(game__code=code, index=1).update(secret="clerk")
    if hint:
        player.do(code, "hint")
    for word in (*misses, "clerk"):
        player.guess(code, word)
    return code


def plotted(page):
    lines = re.findall(r"the oldest first: ([\d, ]+)", page.text)
    return [[int(figure) for figure in line.split(", ")] for line in lines]


def test_a_newcomer_gets_first_steps_and_no_zeros(ada, eve):
    sign_up(ada, "Ada")
    own, public = ada.get("/profile"), eve.get("/u/Ada")
    for page in (own, public, eve.get("/profile")):
        assert not re.search(r"\b0\b|Karma|Scores|Skill|Practice games", text_of(page))
    assert ["Learn in a minute" in page.text for page in (own, public)] == [True, False]
    assert "Play a game" in public.text
    solve(ada)
    assert "Learn in a minute" not in ada.get("/profile").text


def test_practice_games_are_listed_for_their_owner_alone(ada, eve):
    sign_up(ada, "Ada")
    codes = [solve(ada, "banjo", hint=True), *(solve(ada) for _ in range(10))]
    ada.create("computer")
    pages = [ada.get(f"/profile?practice={number}") for number in (1, 2)]
    listed = [re.findall(r'href="/g/(\w+)/review"', page.text) for page in pages]
    assert listed == [codes[:0:-1], codes[:1]]
    assert ["Assisted Solved in 2" in text_of(page) for page in pages] == [False, True]
    assert "Played online" not in pages[0].text
    assert not re.search("/g/|Skill|Practice", eve.get("/u/Ada").text)


def test_skill_is_plotted_once_reviewed_or_caught_up_and_only_if_unaided(ada, eve, monkeypatch):
    monkeypatch.setattr(skill, "CATCH_UP", 1)
    codes = [solve(ada, "mamma"), solve(ada), solve(ada, "fuzzy", rules="colours")]
    retried = ada.post(f"/api/games/{codes[0]}/retry", {"guess": 1}).json()["code"]
    lesson, local = ada.submit("/learn", {}).url.rpartition("/")[2], ada.create("local")["code"]
    for word in ("clerk", "clerk"):
        ada.lock(local, word)
    Game.objects.filter(code=local).update(starter=0)
    given_up = ada.guess(ada.create("solo", rules="counts")["code"], "aalii")["code"]
    ada.do(given_up, "leave")
    left_out = [solve(ada, hint=True), given_up]
    for code in (retried, lesson, local):
        ada.guess(code, Seat.objects.get(game__code=code, index=1).secret)
        left_out.append(code)
    for code in left_out:
        assert ada.get(f"/g/{code}/review").status_code == 200

    page = ada.get("/profile")
    assert (plotted(page), "Adding 3 games" in page.text) == ([], True)
    first = ada.get(f"/api/games/{codes[0]}/review").json()["you"]["skill"]
    assert plotted(ada.get("/profile")) == [[first]]
    replies = [ada.submit("/profile/skill", {}) for _ in range(2)]
    assert ["data-catch-up" in reply.text for reply in replies] == [True, False]
    colours = ada.get(f"/api/games/{codes[2]}/review").json()["you"]["skill"]
    assert plotted(replies[1]) == plotted(ada.get("/profile")) == [[first, 100], [colours]]
    assert eve.submit("/profile/skill", {}).status_code == 403


def test_the_same_number_of_queries_at_10_games_and_at_10_000(ada):
    sign_up(ada, "Ada")
    ada.me()
    player, counts = Player.objects.get(), []
    for more in (10, 9990):
        store_games(player, more)
        for _ in range(min(more // 10, 3)):
            solve(ada)
        with CaptureQueriesContext(connection) as queries:
            page = ada.get("/profile")
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert "Played online 10000" in text_of(page)
    assert "Page 667 of 667" in ada.get("/profile?page=9999").text
    assert "Page 1 of 667" in ada.get("/profile?page=x").text


def test_the_download_is_whole_and_has_no_live_secret(ada, ben):
    sign_up(ada, "Ada")
    win_in(2, ada, ben)
    Match(ada, ben, ("apple", "kudzu"))
    ada.lock(ada.create("local")["code"], "fjord")
    ada.create("computer")
    response = ada.get("/profile/export")
    data = response.json()
    assert "attachment" in response["Content-Disposition"]
    assert data["account"]["emails"] == [{"email": "ada@example.com", "verified": False}]
    assert [entry["points"] for entry in data["karma"]] == [1]
    secrets = [[seat["secret"] for seat in game["seats"]] for game in data["games"]]
    assert secrets == [["plumb", "clerk"], ["apple", None], [None, None], [None, None]]
    assert data["games"][0]["seats"][0]["guesses"][-1] == {"word": "clerk", "clue": 5}


def test_deleting_an_account_leaves_the_opponents_record_whole(ada, ben):
    sign_up(ada, "Ada")
    lost, playing = win_in(2, ada, ben), Match(ada, ben).code
    ada.create("computer")
    ada.create()
    assert "nothing was deleted" in ada.submit("/profile/delete", {"name": "Ben"}).text

    confirm_password(ada)
    ada.submit("/profile/delete", {"name": " ada"})
    assert (User.objects.count(), Player.objects.count(), Game.objects.count()) == (0, 1, 2)
    assert (record(ada), record(ben)) == ((0, 0, 0, 0), (1, 1, 2, 2))
    assert ben.view(playing)["result"]["reason"] == "forfeit"
    opponent = ben.view(lost)["opponent"]
    assert (opponent["name"], len(opponent["guesses"])) == ("Former player", 2)
    assert "Former players Won 1 · lost 1" in text_of(ben.get("/profile"))
    assert LocalPlayer().refused(lost, "lock", word="crane") == "room_full"


def test_tidying_purges_long_idle_guests_only(clock, ada, ben, eve):
    sign_up(eve, "Eve")
    eve.create()
    win_in(1, ben, ada)
    clock.jump(days=200)
    ben.me()
    clock.jump(days=166)
    call_command("tidy")
    assert (Player.objects.count(), Session.objects.count()) == (2, 1)
    assert record(ben) == (1, 0, 1, 1)
    assert sorted(Game.objects.values_list("status", flat=True)) == ["expired", "finished"]


@pytest.mark.parametrize("table", ["player", "karmaentry"])
def test_players_and_the_ledger_are_searchable_in_the_admin(ada, ben, admin_client, table):
    sign_up(ada, "Lovelace")
    win_in(1, ada, ben)
    found = admin_client.get(f"/admin/accounts/{table}/?q=lovel").context["cl"].result_list
    assert len(found) == 1
    assert admin_client.get(f"/admin/accounts/{table}/{found[0].pk}/change/").status_code == 200
    assert ada.get(f"/admin/accounts/{table}/", follow=True).status_code == 403


def test_an_admin_deletes_an_account_the_same_way(ada, ben, admin_client):
    sign_up(ada, "Ada")
    win_in(1, ada, ben)
    Match(ada, ben)
    path = f"/admin/accounts/user/{User.objects.get(username='Ada').pk}/delete/"
    admin_client.post(path, {"post": "yes"})
    assert record(ben) == (1, 1, 2, 2)
