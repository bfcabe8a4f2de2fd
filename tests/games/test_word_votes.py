import pytest

from games import word_votes
from games.lifecycle import tidy
from games.models import Seat, WordRuling
from tests.support import dailies
from tests.support.accounts import delete_profile, sign_in, sign_up
from tests.support.games import start_computer_game
from tests.support.groups import Quiz, Race
from tests.support.players import error_of
from tests.support.rulings import WordAdmin, flag
from tests.support.together import together


def counts():
    return dict(word_votes.listed().values_list("word", "players"))


def test_each_player_counts_once_however_the_word_is_typed(match, ada, ben):
    for player, typed in [(ada, "zorba"), (ada, " ZÓRBA "), (ben, "Zorba")]:
        reply = flag(player, match.code, "refused", typed)
        assert reply.json() == {"word": "zorba", "kind": "refused"}
    assert counts() == {"zorba": 2}


def test_only_a_word_that_this_game_refuses_is_taken(match, ada, eve):
    for kind, word, error in [
        ("refused", "crane", "not_available"),
        ("refused", "roate", "not_available"),
        ("refused", "zorb", "wrong_length"),
        ("refused", "<b>hi", "bad_request"),
        ("refused", "актер", "bad_request"),
        ("refused", 12345, "bad_request"),
        ("rude", "zorba", "bad_request"),
    ]:
        assert error_of(flag(ada, match.code, kind, word)) == error
    assert error_of(flag(eve, match.code, "refused", "zorba")) == "room_full"
    assert error_of(flag(ada, ada.create()["code"], "refused", "zorba")) == "not_started"
    assert not WordRuling.objects.exists()


def test_a_dealt_word_is_flagged_only_once_it_is_shown(ada):
    code = start_computer_game(ada)
    right, wrong = (flag(ada, code, "dealt", word) for word in ("clerk", "crane"))
    assert (right.status_code, right.content) == (409, wrong.content)
    assert ada.view(code)["dealt_words"] == []
    assert ada.do(code, "leave")["dealt_words"] == ["clerk"]
    assert error_of(flag(ada, code, "dealt", "plumb")) == "not_available"
    assert flag(ada, code, "dealt", "CLERK").status_code == 200
    assert counts() == {"clerk": 1}


@pytest.mark.parametrize(("rules", "hours"), [("counts", 13), ("colours", 25)])
def test_a_flag_on_a_daily_waits_until_it_has_closed_everywhere(clock, ada, rules, hours):
    view = dailies.win(ada, dailies.begin(ada, rules=rules))
    assert all(flag(ada, view["code"], "dealt", w).status_code == 200 for w in view["dealt_words"])
    clock.jump(hours=hours, seconds=-1)
    assert counts() == {}
    clock.jump(seconds=1)
    assert counts() == dict.fromkeys(view["dealt_words"], 1)


def test_a_second_try_does_not_give_away_todays_word(clock, ada):
    code = dailies.begin(ada)["code"]
    ada.do(code, "leave")
    again = ada.do(code, "keep_solving")["continuation"]["code"]
    [word] = ada.do(again, "leave")["dealt_words"]
    assert flag(ada, again, "dealt", word).status_code == 200
    assert counts() == {}


def test_ruling_on_a_live_secret_does_not_show_that_it_was_flagged(clock, ada):
    word_admin = WordAdmin()
    view = dailies.win(ada, dailies.begin(ada, rules="colours"))
    [word] = view["dealt_words"]
    flag(ada, view["code"], "dealt", word)
    assert word_admin.sees(f"?q={word}") == []
    assert word_admin.add(word, "stopped") == []
    assert word_admin.sees() == [(word, 0, "stopped")]
    assert word_admin.get("/admin/games/wordruling/?votes__isnull=False").status_code == 400


def test_a_flag_on_a_races_word_waits_for_the_round_to_end(ada, ben):
    race = Race(ada, ben)
    race.do(ada, "start")
    word = Seat.objects.get(game__code=race.board(ada), index=1).secret
    race.play(ada, word)
    assert flag(ada, race.board(ada), "dealt", word).status_code == 200
    assert counts() == {}
    ben.do(race.board(ben), "leave")
    assert counts() == {word: 1}


def test_a_set_word_is_answered_as_any_other_and_waits_for_its_quiz(clock, ada, ben):
    board = Quiz(ada, ben, words=["zorba"], days=1).do(ben, "next")["game"]
    assert [flag(ben, board, "refused", w).status_code for w in ("zorba", "zorbo")] == [200, 200]
    assert len(ben.get("/profile/export").json()["word_feedback"]) == 2
    assert counts() == {"zorbo": 1}
    ben.guess(board, "zorba")
    assert error_of(flag(ben, board, "dealt", "zorba")) == "not_available"
    clock.jump(days=2)
    assert counts() == {"zorba": 1, "zorbo": 1}


@pytest.mark.parametrize("is_setter", [False, True])
def test_whoever_knows_a_quizs_word_cannot_flag_it_into_view(clock, ada, ben, is_setter):
    Quiz(ada, ben, words=["zorba", "zorbo"], days=7).play(ben, "zorba")
    player = ada if is_setter else ben
    for word in ("zorba", "zorbo"):
        assert flag(player, start_computer_game(player), "refused", word).status_code == 200
    clock.jump(days=7, seconds=-1)
    # To hold back a word that a player has not reached would tell them, as an admin, of it.
    assert counts() == ({} if is_setter else {"zorbo": 1})
    clock.jump(seconds=1)
    assert counts() == {"zorba": 1, "zorbo": 1}


def test_flags_are_limited(match, ada, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"word_flags": "1/hour"}
    flag(ada, match.code, "refused", "zorba")
    assert error_of(flag(ada, match.code, "refused", "zorbo")) == "rate_limited"


def test_flags_follow_a_sign_in_once_and_go_with_their_player(ada, ben):
    sign_up(ada, "lovelace")
    flag(ada, start_computer_game(ada), "refused", "zorba")
    for word in ("zorba", "zorbo"):
        flag(ben, start_computer_game(ben), "refused", word)
    sign_in(ben, "lovelace")
    assert counts() == {"zorba": 1, "zorbo": 1}
    kept = ada.get("/profile/export").json()["word_feedback"]
    assert [(one["word"], one["language"], one["kind"]) for one in kept] == [
        ("zorba", "en", "refused"),
        ("zorbo", "en", "refused"),
    ]
    delete_profile(ada)
    assert counts() == {}


def test_tidying_drops_old_and_surplus_flags_but_no_ruling(clock, ada, monkeypatch):
    code = start_computer_game(ada)
    for word in ("zorba", "zorbe", "zorbo"):
        flag(ada, code, "refused", word)
    WordRuling.objects.filter(word="zorba").update(ruling="accepted")
    monkeypatch.setattr(word_votes, "MOST_KEPT", 2)
    assert tidy()["word flags deleted"] == 1
    assert counts() == {"zorba": 0, "zorbe": 1, "zorbo": 1}
    clock.jump(days=181)
    assert word_votes.delete_old() == 2
    assert [row.word for row in WordRuling.objects.all()] == ["zorba"]


@pytest.mark.django_db(transaction=True)
def test_flags_at_the_same_moment_make_one_row(match, ada, ben):
    taps = [ada, ada.second_tab(), ben]
    replies = together(*(lambda one=one: flag(one, match.code, "refused", "zorba") for one in taps))
    assert [reply.status_code for reply in replies] == [200] * 3
    assert counts() == {"zorba": 2}
