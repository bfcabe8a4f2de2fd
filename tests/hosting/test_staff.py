"""The manual's table of permissions, followed as an operator would."""

from django.contrib.auth.models import Permission

from tests.support.server import ROOT
from tests.support.staff import Staff, page_of


def granted(task):
    """Someone with that row's permissions, each found by how the admin's picker begins its name."""
    manual = (ROOT / "docs/hosting.md").read_text()
    names = manual.split(f"\n| {task}")[1].split("|")[1].strip().split("; ")
    known = {one.name.partition(",")[0]: one.codename for one in Permission.objects.all()}
    return Staff(*(known[name] for name in names), name=task)


def test_each_row_opens_its_pages(match, ada):
    assert "Is it working?" in granted("Read the overview").reads("/admin/")
    granted("Find and help players").reads(f"{page_of(ada)}way-back/")
    closer = granted("Close games and groups")
    closer.reads(f"{page_of(match.code)}close/")
    for kind in ("club", "race", "quiz"):
        closer.reads(f"/admin/clubs/{kind}/")
    assert "Shut out</option>" in granted("Shut out and let in").reads(
        "/admin/invitations/entrant/"
    )
    granted("Read what staff have done").reads("/admin/accounts/adminlog/")
    for task, table in {
        "Make and withdraw links": "invitations/invitation",
        "Rule on words": "games/wordruling",
        "Write terms and notices": "hosting/notice",
    }.items():
        teacher = granted(task)
        teacher.reads(f"/admin/{table}/")
        teacher.reads(f"/admin/{table}/add/")
