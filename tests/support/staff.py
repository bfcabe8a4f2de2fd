"""Someone who uses the admin."""

import re

from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission

from accounts.models import Player, User
from clubs.models import Group
from games.models import Game
from tests.support.players import LocalPlayer


class Staff(LocalPlayer):
    """With these permissions, or else a superuser."""

    def __init__(self, *permissions, name="Root"):
        super().__init__()
        self.user = User.objects.create(username=name, is_staff=True, is_superuser=not permissions)
        self.user.user_permissions.set(Permission.objects.filter(codename__in=permissions))
        self.client.force_login(self.user)

    def finds(self, table, typed):
        page = self.get(f"/admin/{table}/", data={"q": typed})
        return [str(row) for row in page.context["cl"].result_list]

    def reads(self, path):
        page = self.get(path)
        assert page.status_code == 200, path
        return page.text

    def closes(self, code, **form):
        return self.submit(f"{page_of(code)}close/", form)

    def way_back(self, guest):
        """The link that is shown."""
        page = self.submit(f"{page_of(guest)}way-back/", {})
        return re.search(r"readonly>(.+)</textarea>", page.text)[1]


def page_of(subject):
    """Where the admin's pages begin, for a code or a player."""
    if not isinstance(subject, str):
        name = subject.me()["name"]
        [player] = [one for one in Player.objects.all() if one.name == name]
        return f"/admin/accounts/player/{player.pk}/"
    if group := Group.objects.filter(code=subject).first():
        return f"/admin/clubs/{group.specific.noun}/{group.pk}/"
    return f"/admin/games/game/{Game.objects.get(code=subject).pk}/"


def logged():
    return [row.get_change_message() for row in LogEntry.objects.order_by("pk")]
