import csv
from pathlib import Path


def rows(name):
    with (Path(__file__).parent / name).open() as table:
        return list(csv.reader(table, delimiter="\t"))[1:]
