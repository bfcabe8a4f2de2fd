import pytest

from accounts.models import Player, User
from games.models import Game, Seat
from games.room import challenges
from tests.support.accounts import delete_profile, record, sign_in, sign_up
from tests.support.players import LocalPlayer, Match, error_of


@pytest.fixture(autouse=True)
def _ben_has_an_account(ben):
    sign_up(ben, "Ben")


def attempt(player, **options):
    return player.post("/api/games", {"mode": "online", **options})


def played(one, other):
    match = Match(one, other)
    match.finish()
    return match.code


def test_only_the_player_who_is_named_can_accept(ada, ben, eve):
    view = ada.create(opponent="ben", days=3)
    code = view["code"]
    assert (view["challenger"], view["opponent"]["name"]) == ("you", "Ben")
    assert eve.refused(code, "lock", word="crane") == "room_full"
    assert ben.view(code)["challenger"] == "opponent"
    ben.lock(code, "clerk")
    assert ada.lock(code, "plumb")["status"] == "playing"


@pytest.mark.parametrize("typed", [" BEN\n", "@ben", "https://example.com/u/Ben", "/u/ben/?x=1"])
def test_a_name_is_read_as_people_give_it(ada, typed):
    assert ada.create(opponent=typed)["opponent"]["name"] == "Ben"


def test_a_former_name_leads_to_its_owner(ada, ben):
    ben.submit("/profile/username", {"username": "Benedict"})
    assert ada.create(opponent="ben")["opponent"]["name"] == "Benedict"


@pytest.mark.parametrize(
    "options",
    [
        *({"opponent": name} for name in ("nobody", "", "b\0en", "b" * 5000, "%", 7, "ben")),
        {"opponent": "ben", "mode": "computer"},
        {"opponent": "ben", "opponent_from": "K7QM2XWD"},
        {"opponent_from": "K7QM2XWD"},
        {"opponent_from": "\0"},
    ],
)
def test_a_bad_opponent_is_named(ben, options):
    refusal = attempt(ben, **options)
    assert (refusal.status_code, Game.objects.count()) == (400, 0)
    assert "opponent" in refusal.json()["error"]["message"]


def test_declining_costs_nobody_anything(ada, ben):
    code = ada.create(opponent="ben")["code"]
    ada.lock(code, "plumb")
    assert ben.do(code, "cancel")["result"] is None
    assert ada.view(code)["opponent"]["called_off"] == "left"
    assert record(ada) == record(ben) == (0, 0, 0, 0)


def test_a_past_opponent_can_be_a_guest_but_only_to_those_who_played_them(ada, ben, eve):
    code = played(ada, ben)
    assert ben.create(opponent_from=code)["opponent"]["name"] == ada.me()["name"]
    assert error_of(attempt(ben, opponent_from=code, rated=True)) == "not_available"
    eve.create()
    assert error_of(attempt(eve, opponent_from=code)) == "bad_request"
    assert error_of(attempt(LocalPlayer(), opponent_from=code)) == "bad_request"


def test_a_challenge_carries_no_chat_until_it_is_accepted(ada, ben):
    code = ada.create(opponent="ben")["code"]
    ada.lock(code, "plumb")
    assert ada.refused(code, "chat", text="Buy now") == "not_available"
    ben.lock(code, "clerk")
    ada.say(code, "Hello")
    assert ben.hears(code) == ["Hello"]


def test_a_block_ends_the_challenge_and_stops_the_next_from_either_side(ada, ben):
    sign_up(ada, "ada")
    code = ada.create(opponent="ben")["code"]
    ben.do(code, "block")
    assert ada.view(code)["status"] == "cancelled"
    assert error_of(attempt(ada, opponent="ben")) == "blocked"
    assert error_of(attempt(ben, opponent="ada")) == "blocked"


def test_a_challenge_made_as_a_guest_does_not_outlast_signing_in_under_a_block(ada, ben, eve):
    sign_up(ada, "ada")
    ben.do(played(ada, ben), "block")
    code = eve.create(opponent="ben")["code"]
    sign_in(eve, "ada")
    assert ben.view(code)["status"] == "cancelled"


def test_nor_does_one_that_is_older_than_the_block(clock, ada, ben, eve):
    sign_up(ada, "ada")
    code = eve.create(opponent="ben")["code"]
    clock.jump(seconds=1)
    ben.do(played(ada, ben), "block")
    sign_in(eve, "ada")
    assert ben.view(code)["status"] == "cancelled"


def test_deleting_the_account_ends_the_challenge(ada, ben, eve):
    code = ada.create(opponent="ben")["code"]
    delete_profile(ben)
    assert ada.view(code)["status"] == "cancelled"
    assert eve.refused(code, "lock", word="crane") == "room_full"
    gone = ada.view(code)["opponent"]
    assert (gone["name"], gone["called_off"]) == ("Former player", None)


def test_a_deactivated_account_cannot_be_challenged(ada, ben):
    code = played(ada, ben)
    User.objects.update(is_active=False)
    for way in ({"opponent": "ben"}, {"opponent_from": code}):
        assert error_of(attempt(ada, **way)) == "bad_request"


def test_a_guests_choice_of_challengers_outlasts_signing_up(ada, ben):
    ada.post("/api/me/challengers", {"challengers": "nobody"})
    sign_up(ada, "ada")
    assert error_of(attempt(ben, opponent="ada")) == "forbidden"


def test_an_overlong_link_is_refused_unread(ada):
    link = "/u/ben?" + "x" * challenges.LONGEST_LINK
    assert error_of(attempt(ada, opponent=link)) == "bad_request"


@pytest.mark.parametrize(
    ("choice", "welcome"),
    [("anyone", [1, 1, 1]), ("accounts", [0, 1, 1]), ("played", [0, 0, 1]), ("nobody", [0, 0, 0])],
)
def test_a_player_chooses_who_may_challenge_them(ada, ben, eve, choice, welcome):
    known = LocalPlayer()
    played(known, ben)
    sign_up(ada, "ada")
    eve.do(eve.create(opponent="ben")["code"], "cancel")  # That is not having played.
    Player.objects.filter(user__username="Ben").update(challengers=choice)
    answers = [attempt(player, opponent="ben").status_code for player in (eve, ada, known)]
    assert answers == [201 if is_welcome else 403 for is_welcome in welcome]


def test_the_same_challenge_twice_is_one(ada):
    codes = [ada.create(opponent="ben", days=days)["code"] for days in (3, 3, 7)]
    assert codes[0] == codes[1] != codes[2]


def test_a_challenge_by_name_does_not_show_whose_a_nickname_is(ada, ben):
    code = played(ada, ben)
    Seat.objects.update(known_as="Zed")
    assert ada.create(opponent_from=code)["opponent"]["name"] == "Zed"
    assert ada.create(opponent="ben")["opponent"]["name"] == "Ben"


def test_one_player_cannot_pester_another(clock, ada, ben):
    for _ in range(challenges.MOST_UNWANTED):
        ben.do(ada.create(opponent="ben")["code"], "cancel")
        clock.jump(hours=5)
    # Midnight has passed, and the first was 15 hours ago.
    refusal = attempt(ada, opponent="ben").json()["error"]
    assert (refusal["code"], refusal["retry_after"]) == ("rate_limited", 9 * 60 * 60)
    assert "Try again in 9 hours" in refusal["message"]
    clock.jump(hours=9)
    assert attempt(ada, opponent="ben").status_code == 201


def test_a_crowd_cannot_fill_an_inbox(monkeypatch):
    monkeypatch.setattr(challenges, "MOST_AWAITING_ONE_PLAYER", 2)
    answers = [attempt(LocalPlayer(), opponent="ben").status_code for _ in range(3)]
    assert answers == [201, 201, 409]


def test_challenges_have_an_hourly_limit(ada, ben, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"challenges": "2/hour"}
    for _ in range(2):
        ben.lock(ada.create(opponent="ben")["code"], "clerk")
    assert error_of(attempt(ada, opponent="ben")) == "rate_limited"
    assert attempt(ada).status_code == 201
