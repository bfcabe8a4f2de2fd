"""A suspension ends a game as a forfeit of its own kind."""

from tests.support.accounts import record, sign_in, sign_up
from tests.support.players import LocalPlayer, Match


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
