"""Saving word lists, through their pages."""

import re

FRUIT = "apple - keeps doctors away\nmango\nplum - purple"


def save(player, text=FRUIT, **fields):
    """Returns the list's path."""
    response = player.submit("/list/new", {"text": text, **fields})
    assert response.status_code == 302, response.text
    return response.headers["Location"]


def hidden(page, name):
    return re.search(rf'name="{name}" value="([^"]*)"', page.text)[1]
