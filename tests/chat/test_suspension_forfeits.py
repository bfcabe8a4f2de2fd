"""A suspension ends a game as a forfeit of its own kind, or calls it off if it had not begun."""

import pytest

from ladder.models import Seek, WalkOut
from tests.support.accounts import record, sign_in, sign_up
from tests.support.players import LocalPlayer, Match
from tests.support.seeks import pair, seek


def ending(player, code):
    result = player.view(code)["result"]
    return result["winner"], result["reason"], result["forfeit"]


def test_neither_player_is_told_that_anyone_left(match, ada, ben, moderator):
    ada.do(match.code, "report", reason="Unkind")
    moderator.decide("suspend")
    assert ending(ada, match.code) == ("you", "forfeit", "suspended")
    assert ending(ben, match.code) == ("opponent", "forfeit", "suspended")
    assert (record(ada), record(ben)) == ((1, 0, 1, 1), (0, 1, 1, 0))
    assert ada.refused(match.code, "kudos") == "not_available"


def test_so_does_signing_in_to_a_suspended_account_mid_game(match, ada, ben, moderator):
    sign_up(ben, "Ben")
    ada.do(match.code, "report", reason="Unkind")
    moderator.decide("suspend")
    guest = LocalPlayer()
    code = Match(ada, guest).code
    sign_in(guest, "Ben")
    assert ending(ada, code) == ("you", "forfeit", "suspended")


@pytest.mark.parametrize("is_challenger", [True, False])
def test_a_challenge_is_neither_declined_nor_withdrawn(ada, ben, moderator, is_challenger):
    sign_up(ada, "Ada")
    sign_up(ben, "Ben")
    asker, asked = (ben, "Ada") if is_challenger else (ada, "Ben")
    code = asker.create(opponent=asked, days=3)["code"]
    ada.do(code, "report", reason="Unkind")
    moderator.decide("suspend")
    view = ada.view(code)
    assert (view["status"], view["opponent"]["called_off"]) == ("cancelled", None)


def test_a_quick_match_that_had_not_begun_is_no_walk_out(ada, ben, moderator):
    ada.do(pair(ada, ben), "report", reason="Unkind")
    moderator.decide("suspend")
    assert seek(ada)["status"] == "waiting"
    assert Seek.objects.get(game=None).at_front
    assert not WalkOut.objects.exists()
