import json
from functools import partial

import pytest

from accounts.models import FormerName, User
from chat.models import Report
from tests.support.accounts import delete_profile, edit_in_admin, sign_in, sign_up
from tests.support.players import LocalPlayer
from tests.support.together import together


def rename(player, name):
    return player.submit("/profile/username", {"username": name})


def test_the_new_name_signs_in_and_shows_in_an_open_room(match, ada, ben, eve):
    sign_up(ada, "Adda")
    version = ben.view(match.code)["version"]
    assert [rename(ada, "Ada").url for _ in range(2)] == ["/profile"] * 2
    seen = ben.view(match.code)
    assert (seen["opponent"]["name"], seen["version"]) == ("Ada", version + 1)
    assert sign_in(eve, "Adda").status_code == 200
    sign_in(eve, "ada")
    assert eve.me()["name"] == "Ada"


def test_a_name_that_sign_up_refuses_is_refused_here(ada, ben):
    sign_up(ada, "Ada")
    sign_up(ben, "Ben")
    for name in ("", "ab", "x" * 21, "Calm Otter", "аda", "Moderator", "N1GG3R", "BEN", "a\0b"):
        assert 'role="alert"' in rename(ada, name).text
    assert (ada.me()["name"], FormerName.objects.count()) == ("Ada", 0)
    rename(ada, "ADA")
    assert ada.me()["name"] == "ADA"


def test_a_guest_is_sent_to_sign_in(ada):
    ada.create()
    assert rename(ada, "Ada").url.startswith("/accounts/login/")


def test_once_in_30_days_and_the_old_name_can_be_taken_back(clock, ada):
    sign_up(ada, "Ada")
    rename(ada, "Lovelace")
    clock.jump(days=28, hours=1)
    assert "again in 2 days" in rename(ada, "Ada").text
    assert ada.me()["name"] == "Lovelace"
    clock.jump(days=1, hours=23)
    rename(ada, "Ada")
    assert (ada.me()["name"], ada.get("/u/Ada").status_code) == ("Ada", 200)


def test_the_old_name_is_held_and_leads_to_its_owner_for_90_days(clock, ada, ben, eve):
    sign_up(ada, "Ada")
    sign_up(ben, "Ben")
    rename(ada, "Lovelace")
    clock.jump(days=89)
    assert "is taken" in rename(ben, "ADA").text
    assert "is taken" in sign_up(eve, "ada", email="eve@example.com").text
    link = eve.get("/u/ada")
    assert (link.status_code, link.url) == (302, "/u/Lovelace")
    clock.jump(days=1)
    assert eve.get("/u/ada").status_code == 404
    sign_up(eve, "Ada", email="eve@example.com")
    assert eve.me()["name"] == "Ada"


def test_moderators_see_and_find_earlier_names(match, ada, ben, admin_client):
    sign_up(ada, "Rudeness")
    rename(ada, "Sweetness")
    edit_in_admin(admin_client, User.objects.get(username="Sweetness"), username="Player7")
    ben.do(match.code, "report", reason="Unkind")
    page = admin_client.get(f"/admin/chat/report/{Report.objects.get().pk}/change/").text
    assert ("Rudeness" in page, "Sweetness" in page) == (True, True)
    for table in ("chat/report", "accounts/user", "accounts/formername"):
        assert len(admin_client.get(f"/admin/{table}/?q=rudeness").context["cl"].result_list) == 1
    assert "Rudeness" not in ben.get("/u/Player7").text


def test_earlier_names_are_in_the_download_and_go_with_the_account(ada):
    sign_up(ada, "Ada")
    rename(ada, "Lovelace")
    download = json.loads(ada.get("/profile/export").getvalue())
    assert [former["name"] for former in download["former_names"]] == ["Ada"]
    delete_profile(ada)
    assert not FormerName.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_changes_at_the_same_moment():
    ada, ben, eve = (LocalPlayer() for _ in range(3))
    for player, name in ((ada, "Ada"), (ben, "Ben"), (eve, "Eve")):
        sign_up(player, name)
    together(
        partial(rename, ada, "Winner"),
        partial(rename, ben, "winner"),
        *(partial(rename, eve.second_tab(), name) for name in ("Eva", "Evie")),
    )
    assert [player.me()["name"].lower() for player in (ada, ben)].count("winner") == 1
    assert FormerName.objects.count() == 2
