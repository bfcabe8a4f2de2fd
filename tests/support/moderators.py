import pytest
from django.core.management import call_command

from chat.models import Report
from tests.support.accounts import sign_up
from tests.support.players import LocalPlayer


class Moderator(LocalPlayer):
    def page(self, report=None):
        return f"/admin/chat/report/{(report or Report.objects.latest('pk')).pk}/change/"

    def decide(self, action, report=None, **fields):
        report = report or Report.objects.latest("pk")
        form = {"action": action, "why": "Rude.", "hours": 24, "seen": report.decisions.count()}
        return self.submit(self.page(report), form | fields)

    def undo(self, decision):
        return self.submit(self.page(decision.report), {"undo": decision.pk, "why": "My mistake."})


@pytest.fixture
def moderator(db):
    moderator = Moderator()
    sign_up(moderator, "Mo_d")
    call_command("appoint_moderator", "mo_d")
    return moderator
