"""Stores each week that is already final, by the rule under which it was played.

That rule added up the two dailies of each date, and counted the best five dates.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

import django.db.models.deletion
from django.db import migrations, models
from django.db.models import F, Q
from django.utils import timezone

POINTS_BELOW = {"counts": 14, "colours": 7}
BEST_DAYS = 5
# Sunday's dailies have closed everywhere at 13:00 UTC on Monday.
FINAL_AFTER = timedelta(hours=13)


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def weeks_played(member: Any, attempts: Any) -> Iterator[dict[str, Any]]:
    points: dict[date, Counter[date]] = defaultdict(Counter)
    games: Counter[date] = Counter()
    results = attempts.filter(player=member.player_id, game__seats__index=0)
    for day, rules, score in results.values_list(
        "challenge__date", "challenge__rules", "game__seats__score"
    ):
        points[monday_of(day)][day] += 1 + (max(0, POINTS_BELOW[rules] - score) if score else 0)
        games[monday_of(day)] += 1
    stays = [(monday_of(s.first_day), monday_of(s.left_on or date.max)) for s in member.stays.all()]
    for monday, days in points.items():
        if any(first <= monday < last for first, last in stays):
            best = sum(sorted(days.values(), reverse=True)[:BEST_DAYS])
            yield {"monday": monday, "points": best, "days": len(days), "games": games[monday]}


def store_final_weeks(apps: Any, schema_editor: Any) -> None:
    clubs, standings, attempts = (
        apps.get_model(name).objects.using(schema_editor.connection.alias)
        for name in ("clubs.Club", "clubs.Standing", "daily.Attempt")
    )
    until = monday_of((timezone.now() - FINAL_AFTER).date())
    counted = attempts.filter(
        Q(challenge__rules="colours") | Q(game__end_reason="solved"),
        game__ended_at__lte=F("counts_until"),
        challenge__date__lt=until,
    )
    for club in clubs.all():
        weeks = defaultdict(list)
        for member in club.members.exclude(state="removed").order_by("key", "pk"):
            for week in weeks_played(member, counted):
                weeks[week["monday"]].append(standings.model(club=club, member=member, **week))
        for rows in weeks.values():
            for row in rows:
                row.place = 1 + sum(other.points > row.points for other in rows)
            standings.bulk_create(sorted(rows, key=lambda row: row.place))
    clubs.update(stored_until=until)


def mark_rounds_ended_early(apps: Any, schema_editor: Any) -> None:
    rounds = apps.get_model("clubs.Round").objects.using(schema_editor.connection.alias)
    cut_short = rounds.filter(ended_at__lt=F("deadline_at"), entries__game__end_reason="time")
    cut_short.update(ended_early=True)


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0001_initial"),
        ("daily", "0003_tally_lost_puzzles"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="stored_until",
            field=models.DateField(
                blank=True,
                help_text="The standings of each week before this Monday are stored.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="ended_early",
            field=models.BooleanField(default=False, help_text="By the host, with boards in play."),
        ),
        migrations.AlterField(
            model_name="club",
            name="name",
            field=models.TextField(),
        ),
        migrations.AlterField(
            model_name="member",
            name="key",
            field=models.TextField(blank=True, help_text="The nickname, for sorting."),
        ),
        migrations.AlterField(
            model_name="member",
            name="nickname",
            field=models.TextField(blank=True),
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("monday", models.DateField()),
                ("place", models.PositiveSmallIntegerField()),
                ("points", models.PositiveSmallIntegerField()),
                (
                    "days",
                    models.PositiveSmallIntegerField(
                        help_text="Of the daily that they finished more often."
                    ),
                ),
                ("games", models.PositiveSmallIntegerField(help_text="Of both dailies.")),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="standings",
                        to="clubs.club",
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="standings",
                        to="clubs.member",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("club", "monday", "member"), name="one_standing"
                    )
                ],
            },
        ),
        migrations.RunPython(store_final_weeks, migrations.RunPython.noop),
        migrations.RunPython(mark_rounds_ended_early, migrations.RunPython.noop),
    ]
