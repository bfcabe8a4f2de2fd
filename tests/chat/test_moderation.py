import json
from functools import partial

import pytest
from django.contrib.auth.models import Group
from django.core.management import CommandError, call_command

from accounts.lifecycle import merge
from accounts.models import User
from accounts.players import player_of
from chat.models import Decision, Message, Report
from chat.moderation import decide
from tests.support.accounts import record, sign_up
from tests.support.moderators import Moderator
from tests.support.pages import text_of
from tests.support.players import LocalPlayer, Match, error_of
from tests.support.together import together


@pytest.fixture
def code(clock, ada, ben):
    """Of a game in which Ada has reported one of Ben's lines."""
    match = Match(ada, ben, ("fjord", "kudzu"))
    match.first.guess(match.code, "crane")
    ben.say(match.code, "you smell")
    ada.do(match.code, "report", reason="Unkind", message=Message.objects.get().pk)
    return match.code


def test_the_group_has_just_what_moderating_needs(code, moderator):
    permissions = Group.objects.get(name="Moderators").permissions.values_list(
        "codename", flat=True
    )
    assert sorted(permissions) == ["judge_report", "view_decision", "view_report"]
    for table in ("accounts/user", "accounts/player", "auth/group", "daily/challenge"):
        assert moderator.get(f"/admin/{table}/").status_code == 403
    assert moderator.get(moderator.page().replace("change", "delete")).status_code == 403

    call_command("appoint_moderator", "Mo_d", "--remove")
    assert moderator.decide("mute").url.startswith("/admin/login")
    with pytest.raises(CommandError, match="sign up first"):
        call_command("appoint_moderator", "nobody")


def test_seeing_reports_is_not_judging_them(code, moderator):
    Group.objects.get().permissions.filter(codename="judge_report").delete()
    assert moderator.get(moderator.page()).status_code == 200
    assert moderator.decide("mute").status_code == 403


def test_a_moderator_never_sees_their_own_case(ada, moderator):
    ada.do(Match(ada, moderator).code, "report", reason="Unkind")
    assert "Unkind" not in moderator.get("/admin/chat/report/").text
    assert moderator.decide("dismiss").status_code == 404


def test_the_queue_has_the_oldest_open_first_with_filters_and_search(
    clock, code, ada, ben, moderator
):
    moderator.decide("dismiss")
    for player, reason in ((ben, "second"), (ada, "third")):
        clock.jump(minutes=1)
        player.do(code, "report", reason=reason)

    def queue(query=""):
        return [
            r.reason for r in moderator.get(f"/admin/chat/report/{query}").context["cl"].result_list
        ]

    assert queue() == queue("?q=smell") == ["second", "third", "Unkind"]
    assert queue("?status__exact=dismissed") == queue("?q=unkind") == ["Unkind"]


def test_the_page_has_the_whole_case_and_no_live_secret(code, ada, ben, moderator):
    moderator.decide("warn", why="First warning")
    ada.do(code, "report", reason="Again")
    page = text_of(moderator.get(moderator.page()))
    for expected in (
        ada.me()["name"],
        ben.me()["name"],
        "you smell",
        "CRANE",
        "Unkind",
        "First warning",
    ):
        assert expected in page
    assert not {"KUDZU", "FJORD"} & set(page.upper().replace(".", " ").split())

    ben.do(code, "leave")
    ada.do(code, "report", reason="Their word")
    assert "Secret: KUDZU" in moderator.get(moderator.page()).text


@pytest.mark.parametrize("action", ["hide", "warn", "mute", "suspend", "unrank"])
def test_upholding_hides_the_line_and_undo_reverses_it_all(code, ada, ben, moderator, action):
    form = moderator.get(moderator.page()).context["form"]
    moderator.decide(action, lines=form["lines"].value())
    report = Report.objects.get()
    assert ada.hears(code) == ben.hears(code) == ["Removed by a moderator."]
    assert (report.status, report.lines.get().text) == ("upheld", "you smell")

    moderator.undo(Decision.objects.get())
    ben.say(code, "sorry")
    assert (ada.hears(code), Report.objects.get().status) == (["you smell", "sorry"], "open")
    assert "A moderator" not in ben.get("/").text
    assert list(Decision.objects.order_by("pk").values_list("action", "moderator_name", "why")) == [
        (action, "Mo_d", "Rude."),
        ("undo", "Mo_d", "My mistake."),
    ]
    late = {"undo": Decision.objects.earliest("pk").pk, "why": "Too harsh."}
    assert "already been undone" in moderator.submit(moderator.page(), late).text


@pytest.mark.parametrize("action", ["dismiss", "hide", "mute"])
def test_a_double_click_decides_once_and_opens_the_next_report(code, ada, ben, moderator, action):
    ben.do(code, "report", reason="Next")
    first, second = Report.objects.order_by("pk")
    click = partial(moderator.decide, action, first, seen=0, lines=Message.objects.get().pk)
    assert [click().url, click().url] == [moderator.page(second)] * 2
    made = Decision.objects.get()
    assert [moderator.undo(made).url, moderator.undo(made).url] == [moderator.page(first)] * 2
    assert Decision.objects.count() == 2


def test_another_decision_from_a_stale_page_is_no_double_click(code, moderator):
    moderator.decide("mute")
    sign_up(colleague := Moderator(), "Cat")
    call_command("appoint_moderator", "Cat")
    for page in (
        colleague.decide("mute", seen=0),
        moderator.decide("suspend", seen=0),
        moderator.decide("mute", seen=0, hours=1),
        moderator.decide("mute", seen=0, lines=Message.objects.get().pk),
    ):
        assert "while this page was open" in page.text


def test_dismissing_changes_nothing_in_the_room(code, ada, moderator):
    moderator.decide("dismiss", lines=Message.objects.get().pk)
    assert (ada.hears(code), Report.objects.get().status) == (["you smell"], "dismissed")


def test_a_warning_is_shown_and_stops_nothing(code, ada, ben, moderator):
    moderator.decide("warn")
    ben.say(code, "sorry")
    assert "A moderator has warned you. Reason: Rude." in ben.get("/").text
    assert "A moderator" not in ada.get("/").text


def test_a_mute_says_why_and_for_how_long_follows_a_guest_and_ends(clock, code, ben, moderator):
    moderator.decide("mute", hours=1)
    sign_up(ben, "Ben")
    clock.jump(minutes=20, seconds=30)
    assert ben.attempt(code, "chat", text="hi").json()["error"] == {
        "code": "muted",
        "message": "A moderator has muted you. This ends in 40 minutes. Reason: Rude.",
    }
    assert ben.view(code)["status"] == "playing"
    clock.jump(minutes=40)
    ben.say(code, "hi")


def test_a_suspension_ends_online_play_and_leaves_solo_play(code, ada, ben, moderator):
    moderator.decide("suspend", hours=0)
    assert record(ada)[:3] == (1, 0, 1)
    for command, fields in (("chat", {"text": "hi"}), ("rematch", {})):
        assert ben.refused(code, command, **fields) == "suspended"
    assert ada.refused(code, "rematch") == "blocked"
    assert ben.refused(ada.create()["code"], "lock", word="crane") == "suspended"
    assert error_of(ben.post("/api/games", {"mode": "online"})) == "suspended"
    ben.create("computer")


@pytest.mark.parametrize(
    ("action", "fields", "message"),
    [
        ("mute", {"why": " "}, "Say why"),
        ("mute", {"seen": 5}, "while this page was open"),
        ("mute", {"lines": 10**30}, "not one of"),
        ("hide", {}, "Choose the line"),
        ("undo", {}, "valid choice"),
    ],
)
def test_a_refused_decision(code, moderator, action, fields, message):
    assert message in moderator.decide(action, **fields).text
    assert not Decision.objects.exists()


def test_a_nul_in_an_admin_address(moderator):
    assert moderator.get("/admin/chat/report/?reason=%00").status_code == 400


@pytest.mark.django_db(transaction=True)
def test_a_suspension_and_a_sign_in_at_once_still_sanction_the_account(ada, admin_user):
    for number in range(6):
        guest, account = LocalPlayer(), player_of(User.objects.create(username=f"ben{number}"))
        ada.do(Match(ada, guest).code, "report", reason="Rude")
        report = Report.objects.latest("pk")
        together(
            partial(merge, report.reported_id, account),
            partial(decide, report, admin_user, Decision.Action.SUSPEND, "Rude."),
        )
        assert account.sanctions.count() == 1


@pytest.mark.parametrize("action", ["warn", "mute", "suspend", "unrank"])
def test_the_reported_player_is_not_told_by_whom(code, ada, ben, moderator, action):
    moderator.decide(action)
    (notice,) = ben.get(f"/api/games/{code}/messages").json()["sanctions"]
    assert "Rude." in notice["text"]
    assert ada.me()["name"] not in notice["text"]
    for path in ("/", "/profile", "/profile/export", f"/g/{code}"):
        assert "Unkind" not in ben.get(path).text


def lifted(player, code):
    return [n["text"] for n in player.get(f"/api/games/{code}/messages?since=").json()["lifted"]]


def exported_sanctions(player):
    data = json.loads(player.get("/profile/export").getvalue())
    return [(row["in_force"], row["lifted_at"]) for row in data["chat"]["sanctions"]]


@pytest.mark.parametrize(
    ("action", "told"),
    [
        ("warn", "Your warning has been withdrawn."),
        ("mute", "Your mute has been lifted."),
        ("suspend", "Your suspension has been lifted."),
    ],
)
def test_an_undone_sanction_is_shown_as_lifted(clock, code, ada, ben, moderator, action, told):
    moderator.decide(action, hours=0)
    assert (lifted(ben, code), exported_sanctions(ben)) == ([], [(True, None)])
    moderator.undo(Decision.objects.get())
    assert (lifted(ben, code), lifted(ada, code)) == ([told], [])
    assert exported_sanctions(ben) == [(False, "2027-03-01T12:00:00Z")]
    assert told in ben.get("/").text
    clock.jump(days=7)
    assert told not in ben.get("/").text


def test_a_mute_is_not_called_lifted_while_another_stands_or_once_it_has_run_out(
    clock, code, ben, moderator
):
    moderator.decide("mute", hours=1)
    clock.jump(hours=2)
    moderator.undo(Decision.objects.get())
    assert lifted(ben, code) == []
    moderator.decide("mute")
    moderator.decide("mute")
    moderator.undo(Decision.objects.latest("pk"))
    assert lifted(ben, code) == []
