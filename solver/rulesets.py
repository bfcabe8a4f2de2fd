"""Rule sets: what a guess tells you about a secret."""

from solver.clues import RuleSet
from solver.colours import Colours
from solver.counts import Counts

COUNTS = Counts()
COLOURS = Colours()
RULE_SETS: dict[str, RuleSet] = {rules.name: rules for rules in (COUNTS, COLOURS)}
