from functools import partial

import pytest

from accounts.lifecycle import merge
from accounts.models import KarmaEntry, Player, User
from accounts.players import player_of
from tests.support.accounts import record, sign_in, sign_up
from tests.support.players import LocalPlayer, Match
from tests.support.together import together


def test_signing_up_keeps_results_karma_and_the_seat(ada, ben):
    done = Match(ada, ben)
    done.finish()
    ben.do(done.code, "kudos")
    playing = Match(ada, ben)
    before, version = record(ada), ben.view(playing.code)["version"]

    assert sign_up(ada, "Ada", next=f"/g/{playing.code}").url == f"/g/{playing.code}"
    assert (ada.me()["name"], ada.me()["guest"], record(ada)) == ("Ada", False, before)
    assert ada.view(playing.code)["you"]["secret"] == "plumb"
    seen = ben.view(playing.code)
    assert (seen["opponent"]["name"], seen["version"]) == ("Ada", version + 1)
    assert Player.objects.count() == 2


def test_signing_in_adds_the_guest_to_the_account(ada, ben):
    sign_up(ada, "Ada")
    phone = LocalPlayer()
    for device in (ada, phone):
        ben.do(Match(device, ben).code, "leave")
    old_session = phone.second_tab()
    sign_in(phone, "ada")
    assert record(ada) == record(phone) == (2, 0, 2, 2)
    assert record(old_session) == (0, 0, 0, 0)


def test_signing_in_as_your_own_opponent_does_not_give_both_seats(ada, ben):
    sign_up(ada, "Ada")
    done = Match(ada, ben)
    done.finish()
    ada.do(done.code, "kudos")
    playing, before = Match(ada, ben), record(ada)

    sign_in(ben, "Ada")
    for code in (done.code, playing.code):
        assert ben.view(code)["you"]["seat"] == 0
    assert ada.view(playing.code)["status"] == "cancelled"
    assert ada.refused(done.code, "rematch") == "not_available"
    assert record(ada) == before


@pytest.mark.django_db(transaction=True)
def test_simultaneous_merges_and_an_ending_pay_once(ben):
    account = player_of(User.objects.create(username="ada"))
    for done in range(1, 6):
        guest = LocalPlayer()
        code = Match(guest, ben).code
        guest_id = Player.objects.get(seats__game__code=code, seats__index=0).pk
        merging = partial(merge, guest_id, account)
        together(merging, partial(ben.do, code, "leave"), merging)
        assert list(KarmaEntry.objects.values_list("player", "points")) == [(account.pk, 1)] * done
        assert account.seats.count() == done
