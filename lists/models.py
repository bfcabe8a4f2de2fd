from collections.abc import Iterable
from dataclasses import asdict
from datetime import timedelta
from hashlib import sha256

from django.db import models
from django.utils import timezone

from accounts.models import Player
from games import codes
from games.models import language_field
from lists.words import Word

# After its last use. It is over a year, so that last year's list is there in the same week.
KEPT_FOR = timedelta(days=400)


class WordList(models.Model):
    """Whoever has its code may read it. A quiz or a race copies the words that it uses."""

    code = models.CharField(max_length=codes.LIST_LENGTH, unique=True, default=codes.new_list_code)
    owner = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="word_lists")
    title = models.TextField(blank=True)
    language = language_field()
    words = models.JSONField(default=list, help_text="Each has a word, a hint and a spelling.")
    saved_at = models.DateTimeField(default=timezone.now, help_text="When it was made or edited.")
    used_at = models.DateTimeField(
        default=timezone.now, db_index=True, help_text="When anyone last opened or used it."
    )

    def __str__(self) -> str:
        return f"List {self.pk}"

    def get_absolute_url(self) -> str:
        return f"/list/{self.code}"

    @property
    def entries(self) -> list[Word]:
        return [Word(**word) for word in self.words]

    @entries.setter
    def entries(self, words: Iterable[Word]) -> None:
        self.words = [asdict(word) for word in words]

    @property
    def version(self) -> str:
        """The same for any two lists that say the same."""
        return sha256(repr((self.title, self.language, self.entries)).encode()).hexdigest()
