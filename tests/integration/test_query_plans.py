"""A player's pages cost the same however many games other people have played."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.ratings import account, beat


def steps(plan):
    yield plan
    for part in plan.get("Plans", []):
        yield from steps(part)


def tables_walked_backwards(query):
    with connection.cursor() as cursor:
        # With so few rows, it would otherwise sort them even where it could walk an index.
        cursor.execute("SET LOCAL enable_sort = off")
        cursor.execute(f"EXPLAIN (FORMAT JSON) {query}")
        [[[explained]]] = cursor.fetchall()
    return [
        step["Relation Name"]
        for step in steps(explained["Plan"])
        if step.get("Scan Direction") == "Backward" and "Index Cond" not in step
    ]


@pytest.mark.parametrize("path", ["/", "/profile"])
def test_a_players_latest_rows_are_not_looked_for_among_everyones(db, path):
    ada = account("ada")
    beat(ada, account("ben"))
    with CaptureQueriesContext(connection) as captured:
        assert ada.client.get(path).status_code == 200
    queries = [each["sql"] for each in captured if '"games_game"' in each["sql"]]
    assert queries
    assert [table for query in queries for table in tables_walked_backwards(query)] == []
