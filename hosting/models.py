from django.db import models


class Notice(models.Model):
    """A page that the operator wrote, such as their terms. `hosting/notices.py` shows it."""

    title = models.CharField(max_length=200)
    address = models.CharField(max_length=100, unique=True)
    text = models.TextField()

    class Meta:
        ordering = ["address"]
        verbose_name_plural = "terms and notices"

    def __str__(self) -> str:
        return self.title


class Closure(models.Model):
    """One row, once the site has been served by invitation."""

    since = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"First closed on {self.since:%Y-%m-%d}"


class Outcome(models.Model):
    """When one kind of `common.outcomes.Work` last succeeded, and last failed, in any process."""

    work = models.CharField(primary_key=True, max_length=12)
    worked_at = models.DateTimeField(null=True)
    failed_at = models.DateTimeField(null=True)
    failure = models.CharField(max_length=16, blank=True, help_text="A code for its kind.")
    is_failing = models.BooleanField(default=False, help_text="The failure is the later.")

    def __str__(self) -> str:
        return self.work


class Total(models.Model):
    """One figure of one day. `hosting/totals.py` keeps these, and the three tables below."""

    date = models.DateField()
    figure = models.CharField(max_length=24)
    count = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["date", "figure"], name="one_total_a_day")]
        default_permissions = ()
        permissions = [("view_overview", "Can see how the site is doing")]

    def __str__(self) -> str:
        return f"{self.figure} on {self.date}: {self.count}"


class Bookmark(models.Model):
    """One row: how far through the guesses the totals have got."""

    version = models.BigIntegerField(default=0)
    last_guess = models.BigIntegerField(default=0)
    gaps = models.JSONField(default=list, help_text="Ids just before it that may yet be committed.")

    def __str__(self) -> str:
        return f"Counted up to guess {self.last_guess}"


class DaysPlayed(models.Model):
    """What a player has added to the totals. With no foreign key, counting waits for no player."""

    player_id = models.BigIntegerField(primary_key=True)
    days = models.JSONField(help_text="The first few and the latest, in order, as ISO dates.")

    class Meta:
        verbose_name_plural = "days played"

    def __str__(self) -> str:
        return f"Days of player {self.player_id}"


class Merge(models.Model):
    """A guest who has signed in, and whom the totals still take for someone else."""

    guest_id = models.BigIntegerField(primary_key=True)
    player_id = models.BigIntegerField()

    def __str__(self) -> str:
        return f"Guest {self.guest_id} is player {self.player_id}"
