"""How the apps meet through signals."""

import pytest

from accounts.signals import export_requested, summary_requested
from games.signals import view_requested


@pytest.mark.parametrize(
    ("signal", "path", "field"),
    [
        (view_requested, "/api/games/{code}", "daily"),
        (view_requested, "/api/games/{code}", "you"),
        (summary_requested, "/api/me", "streak"),
        (summary_requested, "/api/me", "karma"),
        (export_requested, "/profile/export", "games"),
        (export_requested, "/profile/export", "account"),
    ],
)
def test_a_receiver_cannot_overwrite_a_field(ada, listen, signal, path, field):
    path = path.format(**ada.post("/api/daily", {}).json())
    listen(signal, lambda **kwargs: {"its_own": 1})
    assert ada.get(path).json()["its_own"] == 1

    listen(signal, lambda **kwargs: {field: 1})
    with pytest.raises(ValueError, match=f"gives the field {field}"):
        ada.get(path)
