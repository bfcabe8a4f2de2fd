"""Reading what a page says."""

import re


def text_of(response):
    return " ".join(re.sub("<[^>]*>", " ", response.text).split())
