"""One tab writes for a player while another signs in, or deletes the profile."""

from functools import partial

import pytest
from django.db import IntegrityError, connection

from accounts import players
from accounts.models import KarmaEntry, Player, User
from accounts.signals import guest_merging, player_leaving
from games.models import Game
from games.room.creation import Setup, create_game
from games.signals import games_locked
from games.sockets.base import refusal_for
from tests.support.accounts import delete_profile, sign_in, sign_up
from tests.support.together import together

pytestmark = pytest.mark.django_db(transaction=True)

WRITES = {
    "/api/games": {"mode": "online"},
    "/api/daily": {},
    "/api/seek": {},
    "/api/clubs": {"name": "Family", "nickname": "Ada"},
    "/api/races": {"nickname": "Ada"},
    "/alerts": None,
}


@pytest.fixture(params=["signs in", "is deleted"])
def vanish(request, ada, ben):
    """Ends the guest Ada, from a tab of her own."""
    sign_up(ben, "Ada")
    ada.create()
    tab = ada.second_tab()
    return (
        partial(sign_in, tab, "Ada")
        if request.param == "signs in"
        else partial(delete_profile, tab)
    )


@pytest.mark.parametrize("path", WRITES)
def test_a_write_that_comes_too_late_is_told_to_try_again(ada, vanish, monkeypatch, path):
    def once_the_player_is_found(session):
        monkeypatch.undo()
        together(vanish)

    monkeypatch.setattr(players, "renew", once_the_player_is_found)
    body = WRITES[path]
    response = ada.submit(path, {}) if body is None else ada.post(path, body)
    assert (response.status_code, response["Retry-After"]) == (503, "1")
    assert body is None or response.json()["error"]["code"] == "unavailable"
    assert not Game.objects.exclude(seats__player__user__username="Ada").exists()


def test_so_is_one_whose_session_ends_under_it(ada, vanish, monkeypatch, caplog):
    def once_the_session_is_read(session):
        monkeypatch.undo()
        together(vanish)

    monkeypatch.setattr(players, "guest_in", once_the_session_is_read)
    assert ada.post("/api/games", {"mode": "online"}).json()["error"]["code"] == "unavailable"
    assert not [record for record in caplog.records if record.exc_info]


@pytest.mark.parametrize(
    "signals", [(guest_merging, player_leaving), (games_locked, guest_merging)]
)
def test_a_write_that_slips_in_meanwhile_goes_with_the_rest(ada, vanish, listen, signals):
    """After every app has swept the player's rows, or while `games` is doing so."""
    guest, made = Player.objects.get(user=None), []

    def start_a_game(**kwargs):
        start = partial(create_game, Setup("online", "counts"), guest)
        if not made:  # SQLite has one writer at a time, so there no other tab can get in.
            made.append(start() if connection.vendor == "sqlite" else together(start))

    for signal in signals:
        listen(signal, start_a_game)
    assert vanish().status_code == 302
    assert made
    assert not Game.objects.exclude(seats__player__user__username="Ada").exists()


def test_a_socket_says_the_same_but_not_of_any_other_constraint():
    def code_for(write):
        with pytest.raises(IntegrityError) as failure:
            write()
        return refusal_for(failure.value).code

    for_nobody = partial(KarmaEntry.objects.create, player_id=10**9, key="game", points=1)
    User.objects.create(username="Ada")
    assert code_for(for_nobody) == "unavailable"
    assert code_for(partial(User.objects.create, username="ADA")) == "server_error"
