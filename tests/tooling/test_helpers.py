import re

from tests.support.server import ROOT

FROM_ANOTHER_TEST = re.compile(r"^\s*(?:from|import) (?:\.|tests\b(?!\.support\b))", re.MULTILINE)


def test_tests_share_helpers_through_support_only():
    files = list((ROOT / "tests").rglob("*.py"))
    assert files
    assert [path for path in files if FROM_ANOTHER_TEST.search(path.read_text("utf-8"))] == []
