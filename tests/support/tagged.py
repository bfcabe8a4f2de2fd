"""French and German pages without their catalogues: each message is English, after its language."""

import pytest
from django.utils.translation.trans_real import DjangoTranslation

from accounts.models import Player


@pytest.fixture
def tagged(settings, monkeypatch):
    def gettext(catalogue, message):
        language = catalogue.language()
        return message if language == "en" else f"[{language}] {message.split(chr(4))[-1]}"

    def ngettext(catalogue, one, many, count):
        return gettext(catalogue, one if count == 1 else many)

    settings.LANGUAGES = [(code, code) for code in ("en", "de", "fr")]
    monkeypatch.setattr(DjangoTranslation, "gettext", gettext)
    monkeypatch.setattr(DjangoTranslation, "ngettext", ngettext)


def reads(player, language):
    player.submit("/language", {"language": language})
    assert Player.objects.filter(page_language=language).exists()
