"""The quick phrases. One is stored in English, and each player reads it in their own language."""

from django.utils.translation import pgettext, pgettext_lazy

# The keys are what lines hold, so they cannot change.
PHRASES = {
    "Good luck!": pgettext_lazy("quick phrase", "Good luck!"),
    "Nice one": pgettext_lazy("quick phrase", "Nice one"),
    "So close!": pgettext_lazy("quick phrase", "So close!"),
    "Good game": pgettext_lazy("quick phrase", "Good game"),
}


def on_offer() -> list[str]:
    return [str(phrase) for phrase in PHRASES.values()]


def as_stored(text: str) -> str:
    """A phrase may be sent in English, or as its sender reads it. Any other text is left alone."""
    return next((key for key, phrase in PHRASES.items() if text in {key, str(phrase)}), text)


def as_read(text: str) -> str:
    return str(PHRASES.get(text, text))


def quoted() -> str:
    marks = pgettext("quotation marks", "“%(phrase)s”")
    return ", ".join(marks % {"phrase": phrase} for phrase in on_offer())
