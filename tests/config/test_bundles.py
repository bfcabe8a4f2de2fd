import re

import pytest

from config.bundles import BundleError, Bundles, path_of, site_bundles, with_imports_in_place
from tests.support.server import ROOT


def defined_in(text):
    return re.findall(r'^define\("([^"]+)"', text, re.MULTILINE)


def test_each_script_of_a_page_gets_all_that_it_imports_exactly_once():
    bundles = site_bundles()
    built = bundles.build()
    pages = "".join(path.read_text("utf-8") for path in ROOT.glob("templates/**/*.html"))
    entries = set(re.findall(r'\{% script "([^"]+)" %\}', pages))
    assert len(entries) > 20
    for entry in entries:
        sent = [
            name for one in bundles.chain_for(entry) for name in defined_in(built[path_of(one)])
        ]
        assert len(sent) == len(set(sent)), entry
        assert bundles.needs(entry) <= set(sent), entry


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ('import "./gone.js";', "There is no module js/gone.js from js/other.js"),
        ('import "./site.js";', "which is a circle"),
        ("export let count = 0;", "export let count"),
        ("export default 1;", "export default"),
        ('import * as all from "./loader.js";', r"import \* as all"),
        ("const answer = await fetch();", "await fetch"),
    ],
)
def test_a_form_that_would_not_behave_the_same_is_refused(tmp_path, source, complaint):
    (tmp_path / "js").mkdir()
    files = {"loader": "", "other": source, "site": 'import "./other.js";'}
    for name, text in (files | {"page": 'import "./site.js";'}).items():
        (tmp_path / f"js/{name}.js").write_text(text)
    with pytest.raises(BundleError, match=complaint):
        Bundles(tmp_path).build()


def test_no_style_sheet_is_left_to_import_another():
    sheets = [path.read_text("utf-8") for path in ROOT.glob("static/css/*.css")]
    assert any("@import" in sheet for sheet in sheets)
    assert not any("@import" in with_imports_in_place(sheet) for sheet in sheets)
