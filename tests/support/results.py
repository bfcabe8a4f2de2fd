"""A quiz or a race with many results, written straight to the database."""

from django.db import connection
from django.utils import timezone

from accounts.models import Player
from clubs.models import Group, Member, Quiz, Round
from clubs.rounds import deal_board
from games.models import Game
from games.modes import Mode
from solver.lexicon import current_lexicon
from tests.support.players import MISSES


def fill(code, players, words, guesses=4):
    """Everyone but the leader has found every word, in up to `guesses`."""
    race, now = Group.objects.get(code=code).specific, timezone.now()
    leader, is_quiz = race.members.get(leads=True), isinstance(race, Quiz)
    race.rounds.all().delete()
    secrets = [word for word in current_lexicon(race.word_set).everyday if word not in MISSES]
    shared = {"race": race, "dealt": False, "watcher": leader, "ended_at": None if is_quiz else now}
    rounds = Round.objects.bulk_create(
        Round(number=number, word=word, **shared) for number, word in enumerate(secrets[:words], 1)
    )
    newcomers = Player.objects.bulk_create(
        Player() for _ in range(players + 1 - race.members.count())
    )
    Member.objects.bulk_create(
        Member(group=race, player=one, nickname=f"Pupil {one.pk}", key=f"pupil {one.pk}")
        for one in newcomers
    )
    _analyse("clubs_round", "clubs_member")
    # One real board is copied by the database, since the ORM takes seconds over 6,000.
    board = deal_board(rounds[0], leader, Mode(race.noun))
    Game.objects.filter(pk=board.pk).update(status="finished", end_reason="solved", ended_at=now)
    pairs = f"clubs_member m JOIN clubs_round r ON r.race_id = m.group_id AND r.race_id = {race.pk}"
    name = "CAST(m.id * 101 + r.number AS TEXT)"
    games = f"{pairs} JOIN games_game g ON g.code = {name}"
    score = f"(m.id * r.number + m.id / 3) % {guesses} + 1"
    _copy(board, f"{pairs} AND NOT m.leads", code=name)
    _copy(board.entry, games, game_id="g.id", round_id="r.id", member_id="m.id", points="1")
    seat = board.seats.get(index=0)
    _copy(seat, games, game_id="g.id", player_id="m.player_id", score=score)
    seats = f"{games} JOIN games_seat s ON s.game_id = g.id"
    for number, miss in enumerate(MISSES[:guesses], start=1):
        guess = seat.guesses.create(number=number, word=miss, clue=0, made_at=now)
        word = f"CASE WHEN s.score = {number} THEN r.word ELSE one.word END"
        _copy(guess, f"{seats} AND s.score >= {number}", seat_id="s.id", word=word)
    board.delete()


def _copy(row, joined, **values):
    """Once for each row of `joined`, with these columns set by SQL."""
    table, quote = row._meta.db_table, connection.ops.quote_name
    columns = [field.column for field in row._meta.concrete_fields if not field.primary_key]
    chosen = ", ".join(values.get(column, f"one.{quote(column)}") for column in columns)
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({', '.join(map(quote, columns))}) "
            f"SELECT {chosen} FROM {joined} JOIN {table} one ON one.id = {row.pk}"
        )
    _analyse(table)


def _analyse(*tables):
    """Autovacuum cannot see a test's rows, and a plan made for empty tables may never finish."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {', '.join(tables)}")
