"""Ordering one player's rows in a table that holds everyone's."""

from django.db.models import Expression, F


def latest_first(id_field: str = "pk") -> Expression:
    """Asked for the first few by "-pk", PostgreSQL may walk the whole table's index to find them.

    No index has this order, so it finds the player's rows first, and then sorts them.
    """
    return -F(id_field)
