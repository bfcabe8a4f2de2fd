from django.utils import timezone

from games.models import Game, Guess
from solver import deduction
from solver.lexicon import current_lexicon
from solver.rulesets import COUNTS

LENGTH = 530


def test_a_very_long_game_reopens_after_a_restart_and_is_reviewed(match):
    seats = Game.objects.get(code=match.code).seats.order_by("index")
    secrets = [seat.secret for seat in seats]
    misses = [word for word in current_lexicon().everyday if word not in secrets]
    Guess.objects.bulk_create(
        Guess(
            seat=seat,
            number=number,
            made_at=timezone.now(),
            word=word,
            clue=COUNTS.clue(word, secrets[1 - seat.index]),
        )
        for seat in seats
        for number, word in enumerate(misses[:LENGTH], start=1)
    )
    deduction._fitting.cache_clear()
    deduction._settled_early.cache_clear()

    view = match.host.view(match.code)
    assert len(view["you"]["guesses"]) == LENGTH
    assert view["you"]["proven"] == dict.fromkeys("clerk", 1)
    assert match.host.get(f"/g/{match.code}").status_code == 200
    match.first.guess(match.code, misses[LENGTH])
    match.second.do(match.code, "leave")
    review = match.first.get(f"/api/games/{match.code}/review").json()
    assert [len(side["guesses"]) for side in review.values()] == [LENGTH + 1, LENGTH]
    assert match.first.get(f"/g/{match.code}/review").status_code == 200
