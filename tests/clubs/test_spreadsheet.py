"""Text stays text in a spreadsheet, and plain names are left as they are."""

import csv
import io

import pytest

from clubs.spreadsheet import as_csv

FORMULAS = ["=1+1", "+Ann", "-Ann", "@Ann", "\tAnn", " =A1", "\uff1d1+1", "\uff20Ann", "#N/A"]
VALUES = ["007", "3/4", "1e5", "(5)", "50%", "R$ 5", "5 pm", "TRUE", "Wahr", "ложь"]
DATES = ["May 5", "SEPT2", "Mai 3", "Enero 2", "Март 8", "Mon 3 March"]
PLAIN = ["Zoë", "Ёжик", "Player 12", "P1", "May", "Anne-Marie", "O'Neil", "🦊", 'Al "B", C']


def read(text, separator=","):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff")), delimiter=separator))


def test_what_would_be_converted_is_marked_as_text():
    texts = [*FORMULAS, *VALUES, *DATES]
    assert read(as_csv([texts], ",")) == [[f"'{text}" for text in texts]]


def test_plain_text_and_numbers_are_untouched():
    assert read(as_csv([PLAIN], ",")) == [PLAIN]
    assert as_csv([["Al", 3, None, 0]], ",") == "\ufeffAl,3,,0\r\n"


@pytest.mark.parametrize("written_with", ",;")
@pytest.mark.parametrize("read_with", ",;\t")
def test_no_separator_starts_a_formula(written_with, read_with):
    texts = ["a;=1+1", "a,=1+1", 'a;"=1+1', 'a",=1+1', 'a";=1+1', "a\t=1+1", "a; @b;-1", ";=1"]
    rows = [row for text in texts for row in ([text, 1], ["Al", text])]
    cells = [cell for row in read(as_csv(rows, written_with), read_with) for cell in row]
    assert not [cell for cell in cells if cell.strip().startswith(tuple("=+-@"))]
