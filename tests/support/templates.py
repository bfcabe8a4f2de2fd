"""Django takes a missing template variable for an empty one, and only logs that it did."""

import inspect
import logging
from pathlib import Path

from django.template import VariableDoesNotExist
from django.template.context import BaseContext

LACKS = "has no variable"
OWN = str(Path(__file__).resolve().parents[2] / "templates")


class MissingVariables(logging.Handler):
    def __init__(self, report):
        super().__init__()
        self.report = report

    def emit(self, record):
        error = record.exc_info[1]
        # Only a name that the context lacks. A view's optional field may be absent.
        is_a_name = isinstance(error, VariableDoesNotExist) and isinstance(
            error.params[1], BaseContext
        )
        if is_a_name and (path := _written_in()).startswith(OWN):
            self.report(f"{Path(path).relative_to(OWN)} {LACKS} {error.params[0]}")


def _written_in():
    """The record names the page that was asked for, not the parent or the part being drawn."""
    frame = inspect.currentframe()
    while frame and frame.f_code.co_name != "render_annotated":
        frame = frame.f_back
    return frame.f_locals["self"].origin.name if frame else ""


def watch(report):
    logger = logging.getLogger("django.template")
    logger.handlers, logger.propagate = [MissingVariables(report)], False
    logger.setLevel(logging.DEBUG)
