"""A seek when its player signs in, downloads their data or leaves."""

import pytest

from accounts.models import Player
from games.lifecycle import tidy
from ladder.models import Seek, WalkOut
from tests.support.accounts import PASSWORD, delete_profile, sign_in, sign_up
from tests.support.seeks import pair, refused_seek, seek


def test_a_guest_who_signs_up_keeps_their_place(clock, ada):
    seek(ada)
    clock.jump(seconds=10)
    sign_up(ada, "ada")
    assert seek(ada)["waited"] == 10


def test_a_guest_who_signs_in_to_an_account_that_seeks_is_one_seeker(clock, ada, ben):
    sign_up(ada, "ada")
    seek(ada, rules="colours")
    seek(ben)
    sign_in(ben, "ada")
    for device in (ada, ben):
        reply = seek(device)
        assert (reply["others"], reply["others_elsewhere"]) == (0, {"colours": 0})


def test_a_guests_game_takes_the_place_of_the_accounts_seek(clock, ada, ben, eve):
    code = pair(ben, eve)
    clock.jump(seconds=5)
    sign_up(ada, "ada")
    seek(ada)
    sign_in(ben, "ada")
    assert seek(ada)["code"] == seek(ben)["code"] == code


def test_a_guest_who_turns_out_to_be_their_opponent_has_no_game_and_no_blame(ada, ben):
    sign_up(ada, "ada")
    code = pair(ada, ben)
    sign_in(ben, "ada")
    assert ada.view(code)["status"] == "cancelled"
    assert seek(ada)["others"] == seek(ben)["others"] == 0
    assert not WalkOut.objects.exists()


def test_a_new_password_ends_the_seek_of_a_browser_that_it_signs_out(ada, ben):
    sign_up(ada, "ada")
    sign_in(ben, "ada")
    seek(ben)
    new = {"password1": "pear tree 43", "password2": "pear tree 43"}
    ada.submit("/accounts/password/change/", {"oldpassword": PASSWORD, **new})
    assert not Seek.objects.exists()


def test_deleting_a_profile_leaves_nothing_and_puts_the_opponent_at_the_front(ada, ben):
    pair(ada, ben)
    delete_profile(ada)
    assert seek(ben)["status"] == "waiting"
    assert Seek.objects.get().at_front
    assert not WalkOut.objects.exists()


@pytest.mark.parametrize("go", [delete_profile, lambda ada: ada.submit("/accounts/logout/", {})])
def test_a_page_does_not_seek_on_as_a_new_guest(ada, go):
    sign_up(ada, "ada")
    assert seek(ada, new_guest=False)["status"] == "waiting"
    go(ada)
    assert refused_seek(ada, new_guest=False) == "forbidden"
    assert not Player.objects.filter(user=None).exists()


def test_what_is_stored_is_in_the_download_until_it_is_tidied(clock, ada, ben):
    ada.do(pair(ada, ben), "cancel")
    tidy()
    assert ada.get("/profile/export").json()["quick_match"] == {
        "last_seek": {
            "rules": "counts",
            "language": "en",
            "since": "2027-03-01T12:00:00Z",
            "at_front": False,
        },
        "slow_seeks": [],
        "walk_outs": [{"kind": "cancelled", "at": "2027-03-01T12:00:00Z"}],
    }
    clock.jump(days=3)
    tidy()
    assert not any(ada.get("/profile/export").json()["quick_match"].values())
