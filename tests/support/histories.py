"""A club with a past, made in bulk."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import Player
from clubs.models import Club, Member, Stay
from daily.models import Attempt, Challenge
from games.editions import current_edition
from games.models import Game, Seat
from games.room.creation import blank_game
from solver.word_sets import CLASSIC


def fill_club(code, members, days, turnout=1):
    """New members, who all solved Daily Colours on the last eight days.

    On each day before, the share `turnout` of them did. Today's puzzle must exist.
    """
    now, edition = timezone.now(), current_edition(CLASSIC)
    club = Club.objects.get(code=code)
    club.created_at = now - timedelta(days=days)
    club.first_day, club.stored_until = club.created_at.date(), None
    club.save()
    players = Player.objects.bulk_create(Player() for _ in range(members))
    joined = Member.objects.bulk_create(
        Member(group=club, player=p, nickname=f"P{p.pk}", key=p.pk, joined_at=club.created_at)
        for p in players
    )
    Stay.objects.bulk_create(
        Stay(member=member, utc_offset=timedelta(), first_day=club.first_day) for member in joined
    )
    challenge, step = Challenge.objects.get(date=now.date(), rules="colours"), round(1 / turnout)
    for back in range(days):
        then = now - timedelta(days=back)
        if back:
            challenge.pk, challenge.date = None, then.date()
            challenge.save()
        playing = players if back < 8 else players[back % step :: step]
        games = [blank_game("daily", "colours", CLASSIC, edition, then) for _ in playing]
        for number, game in enumerate(games):
            game.code, game.seed, game.starter = f"{back:04}{number:04}", 0, 0
            game.ended_at, game.status = then, "finished"
        pairs = list(zip(Game.objects.bulk_create(games), playing, strict=True))
        Seat.objects.bulk_create(Seat(game=g, index=0, player=p, score=4) for g, p in pairs)
        Attempt.objects.bulk_create(
            Attempt(game=g, player=p, challenge=challenge, counts_until=then) for g, p in pairs
        )
