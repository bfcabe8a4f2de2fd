"""Reading what a page says."""

import re


def text_of(response):
    return " ".join(re.sub("<[^>]*>", " ", response.text).split())


def unfurled(page):
    """What a chat app shows for it."""
    return dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', page.text))
