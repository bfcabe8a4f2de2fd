from benchmarks.ladder import simulate


def test_a_few_games_through_the_real_pairing_begin_to_sort_players_by_strength(db):
    """A small sample. The figure for 200 players and 30 games comes from the benchmark."""
    assert simulate(seed=1, players=12, games=8).rank_correlation > 0.5
