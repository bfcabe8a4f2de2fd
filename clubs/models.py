from datetime import timedelta
from typing import ClassVar, Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import Player
from games import codes
from games.models import Game, language_field, length_field
from games.offer import is_offered
from games.refusals import Refusal
from games.rules import Status
from solver.lexicon import spelling_of
from solver.spelling import normalise
from solver.word_sets import LENGTHS, WordSet, word_set

# A race that has been idle for this long takes no more players or rounds.
RACE_LIFETIME = timedelta(days=1)
# After it closes. Then its words and its table are deleted.
QUIZZES_KEPT_FOR = timedelta(days=90)
FORMER_MEMBER = gettext_noop("Former member")


class Group(models.Model):
    """A club or a race, which may be a quiz. Its row is the lock for its members and its rounds."""

    # Codes for addresses, the download and the admin. They never go into a player's sentence.
    noun: ClassVar[str]
    plural: ClassVar[str]
    leader_title: ClassVar[str]
    initial: ClassVar[str]

    code = models.CharField(max_length=codes.LENGTH, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return f"/{self.noun}/{self.code}"

    @property
    def specific(self) -> "Club | Race":
        """This group as the club, race or quiz that its code says it is."""
        if isinstance(self, Club | Race) and self.code.startswith(self.initial):
            return self
        if self.code.startswith(codes.QUIZ):
            return (self if isinstance(self, Race) else self.race).quiz
        return self.club if self.code.startswith(codes.CLUB) else self.race


class Club(Group):
    noun, plural, leader_title, initial = "club", "clubs", "owner", codes.CLUB

    name = models.TextField()
    language = language_field()
    named_by = models.ForeignKey(
        Player, null=True, blank=True, on_delete=models.SET_NULL, related_name="clubs_named"
    )
    first_day = models.DateField(help_text="When it was founded, by its founder's calendar.")
    stored_until = models.DateField(
        null=True, blank=True, help_text="The standings of each week before this Monday are stored."
    )

    @property
    def word_set(self) -> WordSet:
        return word_set(self.language)


class FormerCode(models.Model):
    """A club's link that was replaced. It still leads members there, and nobody else."""

    code = models.CharField(primary_key=True, max_length=codes.LENGTH)
    group = models.ForeignKey(Group, on_delete=models.CASCADE, related_name="former_codes")

    def __str__(self) -> str:
        return self.code


class Races(models.QuerySet["Race"]):
    def live(self) -> Self:
        """Those that are not quizzes."""
        return self.filter(code__startswith=codes.RACE)


class Race(Group):
    noun, plural, leader_title, initial = "race", "races", "host", codes.RACE

    rules = models.CharField(max_length=12)
    language = language_field()
    length = length_field()
    seconds = models.PositiveSmallIntegerField(help_text="The time limit of each round, or 0.")
    for_club = models.ForeignKey(
        Club, null=True, blank=True, on_delete=models.SET_NULL, related_name="races"
    )
    active_at = models.DateTimeField(
        default=timezone.now, db_index=True, help_text="When it was made, or a round last began."
    )

    objects: ClassVar = Races.as_manager()

    @property
    def word_set(self) -> WordSet:
        return word_set(self.language, self.length)

    @property
    def has_closed(self) -> bool:
        if timezone.now() >= self.active_at + RACE_LIFETIME:
            return True
        if is_offered(self.language):
            return False
        # It may finish its round, and the rest of its list.
        last = self.latest_round()
        return last.ended_at is not None and last.number >= (self.list_size or 0)

    @property
    def list_size(self) -> int | None:
        return len(self.word_list.words) if hasattr(self, "word_list") else None

    def latest_round(self) -> "Round":
        return self.rounds.latest("number")


class Quiz(Race):
    """A race that nobody has to attend. Its leader set its words, and so is never replaced."""

    noun, plural, leader_title, initial = "quiz", "quizzes", "setter", codes.QUIZ

    title = models.TextField(blank=True)
    closes_at = models.DateTimeField(db_index=True)
    seen_at = models.DateTimeField(
        default=timezone.now, help_text="When its setter last looked at the results."
    )

    objects: ClassVar[models.Manager["Quiz"]] = models.Manager()

    class Meta:
        verbose_name_plural = "quizzes"

    @property
    def has_closed(self) -> bool:
        return timezone.now() >= self.closes_at


def is_open(race: str) -> models.Q:
    """Whether the race or quiz at this path of a query has time left."""
    now = timezone.now()
    is_live = {f"{race}__quiz": None, f"{race}__active_at__gt": now - RACE_LIFETIME}
    return models.Q(**is_live) | models.Q(**{f"{race}__quiz__closes_at__gt": now})


class Members(models.QuerySet["Member"]):
    def in_races(self) -> Self:
        return self.filter(group__code__startswith=codes.RACE)

    def in_club_of(self, group: Group) -> Self:
        """Of the club for which a quiz was set. There are none for any other group."""
        quiz = group.specific
        club_id = quiz.for_club_id if isinstance(quiz, Quiz) else None
        return self.filter(group=club_id) if club_id else self.none()

    def active(self) -> Self:
        return self.filter(state=Member.State.ACTIVE)

    def by_name(self) -> list["Member"]:
        return sorted(self, key=Member.sort_key)


class Member(models.Model):
    """It stays when its player leaves, so that past results and a removal still stand."""

    class State(models.TextChoices):
        ACTIVE = "active"
        LEFT = "left"
        REMOVED = "removed"

    group = models.ForeignKey(
        Group, on_delete=models.CASCADE, related_name="members", db_index=False
    )
    player = models.ForeignKey(Player, on_delete=models.CASCADE, related_name="memberships")
    nickname = models.TextField(blank=True)
    key = models.TextField(blank=True, help_text="The nickname, for sorting.")
    state = models.CharField(max_length=8, choices=State, default=State.ACTIVE)
    leads = models.BooleanField(default=False, help_text="A club's owner, or a race's host.")
    joined_at = models.DateTimeField(default=timezone.now, help_text="The latest time.")
    left_at = models.DateTimeField(null=True, blank=True)

    objects = Members.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["group", "player"], name="member_once"),
            models.UniqueConstraint(
                fields=["group", "key"], condition=models.Q(state="active"), name="one_nickname"
            ),
            models.UniqueConstraint(
                fields=["group"], condition=models.Q(leads=True), name="one_leader"
            ),
        ]

    def __str__(self) -> str:
        return f"Member {self.pk}"

    def sort_key(self) -> tuple[str, str, int]:
        """A database may put Álvaro after Zoe."""
        return normalise(self.key), self.key, self.pk

    @property
    def is_active(self) -> bool:
        return self.state == self.State.ACTIVE

    def fellow(self, other_id: int) -> "Member":
        """Only the leader can name someone who has gone, so that leaving escapes nothing."""
        everyone = Member.objects.filter(group=self.group_id)
        fellows = everyone if self.leads else everyone.active()
        if other := fellows.filter(pk=other_id).select_related("player").first():
            return other
        raise Refusal("not_found", _("That player has gone."))


class Stay(models.Model):
    """One unbroken time in a club, which decides the weeks in which a member competes."""

    member = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="stays")
    utc_offset = models.DurationField(help_text="The member's, by which the dates are reckoned.")
    first_day = models.DateField()
    left_on = models.DateField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Stay {self.pk}"


class Standing(models.Model):
    """One member's row in a club's week. It is saved once the week is final."""

    club = models.ForeignKey(
        Club, on_delete=models.CASCADE, related_name="standings", db_index=False
    )
    monday = models.DateField()
    member = models.ForeignKey(
        Member, null=True, blank=True, on_delete=models.SET_NULL, related_name="standings"
    )
    place = models.PositiveSmallIntegerField()
    points = models.PositiveSmallIntegerField()
    days = models.PositiveSmallIntegerField(help_text="Of the daily that they finished more often.")
    games = models.PositiveSmallIntegerField(help_text="Of both dailies.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "monday", "member"], name="one_standing")
        ]

    def __str__(self) -> str:
        return f"Standing {self.pk}"

    @property
    def nickname(self) -> str:
        return self.member.nickname if self.member and self.member.is_active else _(FORMER_MEMBER)


class RaceList(models.Model):
    """A race's words, one for each of its first rounds. Only its giver may see those to come."""

    race = models.OneToOneField(Race, on_delete=models.CASCADE, related_name="word_list")
    giver = models.ForeignKey(Member, on_delete=models.CASCADE, related_name="lists_given")
    words = models.JSONField(help_text="Each has a word, a hint and a spelling.")

    def __str__(self) -> str:
        return f"List of race {self.race_id}"


class Round(models.Model):
    race = models.ForeignKey(Race, on_delete=models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    word = models.CharField(max_length=LENGTHS[-1])
    spelling = models.TextField(
        blank=True, db_default="", default="", help_text="Its setter's, if it differs."
    )
    hint = models.TextField(blank=True, db_default="", default="")
    dealt = models.BooleanField(help_text="The site chose the word.")
    watcher = models.ForeignKey(
        Member,
        null=True,
        blank=True,
        on_delete=models.SET_NULL,
        related_name="watched",
        help_text="A host who has no board, and may have set the word.",
    )
    deadline_at = models.DateTimeField(null=True, blank=True, help_text="Empty until it starts.")
    downtime = models.DurationField(
        null=True, blank=True, help_text="The heartbeat's total when it started."
    )
    ended_at = models.DateTimeField(null=True, blank=True)
    ended_early = models.BooleanField(default=False, help_text="By the host, with boards in play.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["race", "number"], name="round_once")]
        indexes = [
            models.Index(
                fields=["deadline_at"], condition=models.Q(ended_at=None), name="open_rounds"
            )
        ]

    def __str__(self) -> str:
        return f"Round {self.number} of race {self.race_id}"

    @property
    def word_set(self) -> WordSet:
        return word_set(self.race.language, len(self.word))

    @property
    def written(self) -> str:
        return self.spelling or spelling_of(self.word, self.word_set)

    @property
    def status(self) -> str:
        if self.ended_at:
            return Status.FINISHED.value
        return Status.PLAYING.value if self.deadline_at else "waiting"

    @property
    def is_under_way(self) -> bool:
        return self.deadline_at is not None and self.ended_at is None


class Entry(models.Model):
    """One member's board in one round."""

    round = models.ForeignKey(
        Round, on_delete=models.CASCADE, related_name="entries", db_index=False
    )
    member = models.ForeignKey(
        Member,
        null=True,
        blank=True,
        on_delete=models.SET_NULL,
        related_name="entries",
        help_text="Empty for a board that gave way to another when its player signed in.",
    )
    game = models.OneToOneField(Game, on_delete=models.CASCADE)
    # Both are stored when the round ends, so that nobody's leaving changes them.
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    points = models.PositiveSmallIntegerField(default=0)

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["round", "member"], name="one_board")]

    def __str__(self) -> str:
        return f"Entry {self.pk}"
