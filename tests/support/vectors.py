import csv

from tests.support.server import ROOT


def rows(name):
    with (ROOT / "tests/solver" / name).open() as table:
        return list(csv.reader(table, delimiter="\t"))[1:]
