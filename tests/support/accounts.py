import itertools
import re

PASSWORD = "plum tree 42"
_numbers = itertools.count(200_000)


def unused_name(stem="ada"):
    """For a server that tests share."""
    return f"{stem}{next(_numbers)}"


def sign_up(player, name, **fields):
    form = {"username": name, "email": f"{name}@example.com", "password1": PASSWORD}
    return player.submit("/accounts/signup/", form | fields)


def sign_in(player, name, password=PASSWORD, **fields):
    return player.submit("/accounts/login/", {"login": name, "password": password, **fields})


def record(player):
    """(wins, losses, played, karma)"""
    me = player.me()
    return me["wins"], me["losses"], me["played"], me["karma"]


def confirm_password(player, password=PASSWORD, **fields):
    return player.submit("/accounts/reauthenticate/", {"password": password, **fields})


def change_password(player, new, old=PASSWORD):
    form = {"oldpassword": old, "password1": new, "password2": new}
    return player.submit("/accounts/password/change/", form)


def delete_profile(player, password=PASSWORD):
    me = player.me()
    if not me["guest"]:
        confirm_password(player, password)
    return player.submit("/profile/delete", {"name": me["name"]})


def change_email(player, email):
    confirm_password(player)
    return player.submit("/accounts/email/", {"action_add": "", "email": email})


def resend_link(player, email):
    return player.submit("/accounts/email/", {"action_send": "", "email": email})


def ask_for_reset(player, email):
    return player.submit("/accounts/password/reset/", {"email": email})


def link_in(text):
    """The path of the first link in a mail."""
    return re.search(r"https?://[^/]+(\S+)", text)[1]


def make_reset_link(admin_client, user):
    page = admin_client.post(f"/admin/accounts/user/{user.pk}/reset-link/")
    return page.context["link"]


def edit_in_admin(admin_client, user, **changes):
    form = {"username": user.username, "email": user.email, "is_active": "on"}
    form |= {"date_joined_0": "2026-01-01", "date_joined_1": "12:00"}
    return admin_client.post(f"/admin/accounts/user/{user.pk}/change/", form | changes)
