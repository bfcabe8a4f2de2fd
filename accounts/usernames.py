from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator, RegexValidator

from accounts.language import is_offensive_name

LONGEST = 20


def validate_inoffensive(name: str) -> None:
    if len(name) <= LONGEST and is_offensive_name(name):
        raise ValidationError("Choose a different username.", code="offensive")


# ASCII alone, so that two names cannot look the same and differ.
validators = [
    RegexValidator(
        r"^[A-Za-z0-9][A-Za-z0-9_.-]*\Z",
        "Use the letters A to Z, digits, and _ . or -, starting with a letter or digit.",
    ),
    MaxLengthValidator(LONGEST, f"Use at most {LONGEST} characters."),
    validate_inoffensive,
]
