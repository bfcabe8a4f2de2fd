"""A program that follows a release's docs keeps working."""

import re

from django.urls import is_valid_path

from tests.support.releases import program
from tests.support.releases.recordings import differences, read_json, surface_of
from tests.support.server import ROOT, Server

SAMPLES = {"date": "2026-06-10", "uidb36": "1", "other_id": "1"}


def test_settings_flags_refusals_and_metrics_keep_their_names_and_defaults(release):
    then = read_json(release, "surface")["offered"]
    then.pop("tasks", None)  # Format 1 recorded Celery's names for them, which are not promised.
    assert list(differences(then, surface_of(ROOT)["offered"])) == []


def test_addresses_still_lead_somewhere(release):
    addresses = [
        re.sub(r"<(?:\w+:)?(\w+)>", lambda part: SAMPLES.get(part[1], "K7QM2XWD"), pattern)
        for pattern in read_json(release, "surface")["addresses"]
    ]
    assert [address for address in addresses if not is_valid_path(address)] == []


def test_routes_commands_and_frames_answer_as_they_did(release, tmp_path):
    replies = program.run(Server(tmp_path), release)
    assert list(differences(read_json(release, "program"), replies)) == []
