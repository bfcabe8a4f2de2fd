"""Accounts, and rated games between them, in this process."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import Player, User
from accounts.players import player_of
from chat.signals import unranked_changed
from ladder.glicko import Estimate
from ladder.models import Rating
from tests.support.players import LocalPlayer, Match

# What one game between two newcomers is worth.
FIRST_WIN, FIRST_LOSS = 1662, 1338


def account(name):
    """Signed in, with their row as `player`."""
    person, user = LocalPlayer(), User.objects.create(username=name)
    person.client.force_login(user)
    person.player = player_of(user)
    return person


def under_way(one, other, **options):
    """A rated game in which each has guessed once."""
    match = Match(one, other, rated=True, **options)
    for player in (match.first, match.second):
        player.do(match.code, "guess", word="banjo", number=1)
    return match


def beat(winner, loser, **options):
    """Returns the code of a rated game that the loser left."""
    match = under_way(winner, loser, **options)
    loser.do(match.code, "leave")
    return match.code


def rating_of(person, rules="counts"):
    """(rating, games), or None."""
    found = person.me()["ratings"].get(rules)
    return found and (found["rating"], found["games"])


def give_rating(player, rating, deviation=70, days_ago=0, rules="counts"):
    row = Rating(player=player, rules=rules, games=19)
    row.add_game(Estimate(rating, deviation), timezone.now() - timedelta(days=days_ago))
    row.save()


def unrank(person, unranked=True):
    unranked_changed.send(Player, player=person.player, unranked=unranked)
