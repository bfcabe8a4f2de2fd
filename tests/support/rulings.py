"""Flagging words as a player does, and ruling on them as an admin does."""

from accounts.models import User
from games.models import WordRuling
from tests.support.players import LocalPlayer

LIST = "/admin/games/wordruling/"


def flag(player, code, kind, word):
    return player.post(f"/api/games/{code}/feedback", {"kind": kind, "word": word})


def stop_all_but(word_set, words, *kept):
    WordRuling.objects.bulk_create(
        WordRuling(language=word_set.language.code, word=word, kind="dealt", ruling="stopped")
        for word in words
        if word not in kept
    )


class WordAdmin(LocalPlayer):
    def __init__(self):
        super().__init__()
        self.client.force_login(User.objects.create_superuser("keeper", "keeper@example.com"))

    def sees(self, query=""):
        rows = self.get(LIST + query).context["cl"].result_list
        return [(row.word, row.players, row.ruling) for row in rows]

    def add(self, word, ruling, language="en"):
        """Returns the form's errors."""
        response = self.submit(
            f"{LIST}add/", {"language": language, "word": word, "ruling": ruling}
        )
        forms = [] if response.status_code == 302 else [response.context["adminform"].form]
        return [error for form in forms for errors in form.errors.values() for error in errors]

    def act(self, action, *words):
        """Returns what the admin is told."""
        chosen = WordRuling.objects.filter(word__in=words).values_list("pk", flat=True)
        form = {"action": action, "_selected_action": list(chosen)}
        self.get(LIST)
        return [str(told) for told in self.client.post(LIST, form, follow=True).context["messages"]]
