import json
import subprocess

from config.static_files import without_comments
from tests.support.server import ROOT

# The parsers that ESLint uses. Each leaves comments out of what it gives back.
PARSE = """
import { readFileSync } from "node:fs";
import { generate, parse } from "@eslint/css-tree";
import { tokenize } from "espree";

const tokens = (text) => tokenize(text, { ecmaVersion: "latest", loc: true })
  .map(({ value, loc }) => [value, loc.start.line]);
const read = ([name, text]) => (name.endsWith(".css") ? generate(parse(text)) : tokens(text));
console.log(JSON.stringify(Object.entries(JSON.parse(readFileSync(0, "utf8"))).map(read)));
"""


def parsed(files):
    texts = json.dumps({name: source.decode() for name, source in files.items()})
    command = ["node", "--input-type=module", "--eval", PARSE]
    done = subprocess.run(
        command, input=texts, cwd=ROOT, check=True, capture_output=True, text=True
    )
    return dict(zip(files, json.loads(done.stdout), strict=True))


def test_every_script_and_style_means_the_same_without_its_comments():
    paths = [*ROOT.glob("static/js/**/*.js"), *ROOT.glob("static/css/*.css")]
    written = {str(path): path.read_bytes() for path in paths}
    sent = {name: without_comments(source) for name, source in written.items()}
    assert sum(map(len, sent.values())) < 0.95 * sum(map(len, written.values()))
    assert parsed(sent) == parsed(written)
