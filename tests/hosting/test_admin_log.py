"""What staff look at and do is logged, and the log cannot be changed."""

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.utils import timezone

from accounts import admin_log
from accounts.lifecycle import delete_player
from accounts.models import User
from accounts.players import player_of
from chat.models import Decision
from games.lifecycle import tidy
from tests.support.accounts import delete_profile, sign_up
from tests.support.groups import Club
from tests.support.staff import Staff, logged, page_of

LOG = "/admin/accounts/adminlog/"


def test_looks_and_searches_are_logged_and_can_be_found(match, ada):
    root = Staff()
    for subject in (ada, match.code, Club(ada).code):
        root.reads(f"{page_of(subject)}change/")
    root.finds("games/game", "plumb")
    assert logged() == ["Opened the page."] * 3 + ["Searched."]
    assert "plumb" not in str(list(LogEntry.objects.values()))
    assert len(root.finds("accounts/adminlog", "ROOT")) == 4
    assert len(root.finds("accounts/adminlog", f"https://words.example/g/{match.code}")) == 1
    assert "Opened the page." not in root.reads(f"{LOG}?act=changes")
    assert "Opened the page." in root.reads(f"{page_of(ada)}history/")


def test_nobody_can_change_it_and_a_moderator_cannot_read_it(match, moderator):
    root = Staff()
    root.closes(match.code)
    pk = LogEntry.objects.get().pk
    for path in ("add/", f"{pk}/change/", f"{pk}/delete/"):
        assert root.submit(LOG + path, {"post": "yes"}).status_code == 403
    root.submit(LOG, {"action": "delete_selected", "_selected_action": pk, "post": "yes"})
    assert logged() == ["Closed the game."]
    assert moderator.get(LOG).status_code == 403


def test_a_deleted_player_leaves_no_name(match, ada):
    root = Staff()
    root.way_back(ada)
    sign_up(ada, "Lovelace")
    root.reads(f"/admin/accounts/user/{User.objects.get(username='Lovelace').pk}/change/")
    delete_profile(ada)
    assert list(LogEntry.objects.values_list("object_repr", flat=True)) == ["Deleted player"] * 2


def test_acts_on_an_address_are_logged_without_it(db, ada):
    root, listing = Staff(), "/admin/account/emailaddress/"
    sign_up(ada, "Lovelace", email="byron@example.com")
    pk = EmailAddress.objects.get().pk
    root.finds("account/emailaddress", "byron")
    root.reads(f"{listing}{pk}/change/")
    root.submit(listing, {"action": "make_verified", "_selected_action": pk})
    root.submit(f"{listing}{pk}/change/", {"email": "king@example.com", "verified": "on"})
    root.submit(f"{listing}{pk}/delete/", {"post": "yes"})
    assert list(LogEntry.objects.order_by("pk").values_list("object_repr", "change_message")) == [
        ("Email addresses", "Searched."),
        ("Lovelace", "Opened the page."),
        ("Lovelace", "Confirmed their email address."),
        ("Lovelace", "Changed their email address."),
        ("Lovelace", "Deleted their email address."),
    ]


def test_a_moderators_decisions_are_logged(match, ada, moderator):
    ada.do(match.code, "report", reason="Rude.")
    moderator.decide("mute"), moderator.decide("mute", seen=0)
    moderator.undo(Decision.objects.get())
    assert logged() == ["Decided: Mute.", "Undid: Mute."]


def test_staff_cannot_erase_their_acts_by_deleting_their_account(match):
    root, other = Staff(), Staff(name="Other")
    root.closes(match.code)
    delete_player(player_of(root.user))
    assert "Former staff" in other.reads(LOG)
    other.submit(f"/admin/accounts/user/{LogEntry.objects.get().user_id}/delete/", {"post": "yes"})
    assert logged() == ["Closed the game."]


def test_old_rows_are_tidied_away(match, ada):
    root = Staff()
    root.closes(match.code)
    LogEntry.objects.update(action_time=timezone.now() - admin_log.KEPT_FOR)
    root.way_back(ada)
    tidy()
    assert logged() == ["Made a way back."]


def test_recent_actions_are_changes_and_not_looks(match):
    root = Staff()
    root.reads(f"{page_of(match.code)}change/")
    root.closes(match.code)
    recent = root.get("/admin/").context["log_entries"]
    assert [row.change_message for row in recent] == ["Closed the game."]
