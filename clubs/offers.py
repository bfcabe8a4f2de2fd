"""The races and quizzes that a club offers its members."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from clubs.models import Member, Quiz, Race

# A club offers a race for this long after it was made, or its last round began.
OFFERED_FOR = timedelta(hours=1)


def races_on_offer() -> QuerySet[Race]:
    recent = Race.objects.live().filter(active_at__gt=timezone.now() - OFFERED_FOR)
    return recent.filter(_is_led_from_its_club())


def quizzes_on_offer() -> QuerySet[Quiz]:
    """Closed ones too, for their results."""
    return Quiz.objects.filter(_is_led_from_its_club())


def _is_led_from_its_club() -> Exists:
    """A club offers a race or a quiz only while one of its members leads it."""
    leaders = Member.objects.filter(
        group=OuterRef("pk"),
        leads=True,
        player__memberships__group=OuterRef("for_club"),
        player__memberships__state=Member.State.ACTIVE,
    )
    return Exists(leaders)
