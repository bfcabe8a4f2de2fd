from django.urls import reverse

from accounts.models import KarmaEntry, Player
from tests.support.pages import text_of


def test_the_ledger_words_each_entry_from_its_key(ada):
    ada.create()
    shown = {
        "game:K7QM2XWD:finished": "Finished an online game",
        "game:K7QM2XWD:kudos": "Kudos from an opponent",
        "streak:7": "Flame badge: a 7-day streak",
        "unknown": "Stored for unknown",
    }
    for key in shown:
        KarmaEntry.objects.create(
            player=Player.objects.get(), key=key, points=1, reason=f"Stored for {key}"
        )
    page = text_of(ada.get(reverse("ledger")))
    assert [text for text in shown.values() if text not in page] == []
    assert page.count("Stored for") == 1
