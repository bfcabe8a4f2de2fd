"""How the apps meet through signals."""

import pytest

from accounts.signals import exporting, summarising
from games.signals import describing


@pytest.mark.parametrize(
    ("signal", "path", "field"),
    [
        (describing, "/api/games/{code}", "daily"),
        (describing, "/api/games/{code}", "you"),
        (summarising, "/api/me", "streak"),
        (summarising, "/api/me", "karma"),
        (exporting, "/profile/export", "games"),
        (exporting, "/profile/export", "account"),
    ],
)
def test_a_receiver_cannot_overwrite_a_field(ada, listen, signal, path, field):
    path = path.format(**ada.post("/api/daily", {}).json())
    listen(signal, lambda **kwargs: {"its_own": 1})
    assert ada.get(path).json()["its_own"] == 1

    listen(signal, lambda **kwargs: {field: 1})
    with pytest.raises(ValueError, match=f"gives the field {field}"):
        ada.get(path)
