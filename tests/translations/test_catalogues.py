"""`scripts/translations.py` mends most of what these find. A translator has to mend the rest."""

import gettext
import re
import shutil
from collections import Counter

import pytest
from django.template import engines
from django.template.base import Lexer, TokenType
from django.templatetags.i18n import BlockTranslateNode, TranslateNode

from scripts.translations import DOMAINS, LOCALE, MESSAGES, extract, read, script_catalogues
from tests.support.catalogues import PLACEHOLDER, TAG, TRANSLATED, catalogue, forms, messages

each_language = pytest.mark.parametrize("language", TRANSLATED)


def ids(found):
    return {(message.context, message.id) for message in found if message.id}


def test_the_five_languages_are_there():
    assert set(TRANSLATED) >= {"de", "es", "fr", "pt", "ru"}


def test_the_templates_have_the_messages_that_the_source_has(tmp_path):
    if not shutil.which("xgettext"):
        pytest.skip("GNU gettext is not installed (on Debian: apt-get install gettext)")
    extract(tmp_path)
    for name in (f"{domain}.pot" for domain in DOMAINS):
        assert ids(read(LOCALE / name)) == ids(read(tmp_path / name))


def test_no_message_of_a_script_is_missed_by_xgettext():
    """Its reader of JavaScript can lose its place at a regular expression or a template literal."""
    text = r'\s*(?://.*\s*)*"((?:[^"\\]|\\.)*)"'
    call = re.compile(rf"\b(?:n?pgettext\({text},|n?gettext\(){text}")
    scripts = [path.read_text() for path in (LOCALE.parent / "static/js").rglob("*.js")]
    written = {(context or None, one) for text in scripts for context, one in call.findall(text)}
    found = {
        (context, forms(english)[0]) for context, english in ids(read(LOCALE / "djangojs.pot"))
    }
    assert written == found


def marked_in(source):
    """Each message's context and English, as the template engine will look them up."""
    nodes = engines["django"].engine.from_string(source).nodelist
    for node in nodes.get_nodes_by_type((TranslateNode, BlockTranslateNode)):
        context = node.message_context and node.message_context.resolve({})
        if isinstance(node, BlockTranslateNode):
            yield context, node.render_token_list(node.singular)[0]
        elif text := node.filter_expression.var.literal:
            yield context, text.replace("%", "%%")
    for token in Lexer(source).tokenize():
        if token.token_type in {TokenType.VAR, TokenType.BLOCK}:
            for _, text in re.findall(r"""\b_\((["'])(.*?)\1\)""", token.contents):
                yield None, text.replace("%", "%%")


def test_no_message_of_a_template_is_missed_by_makemessages():
    """It takes for a comment all that shares a line with the end of a note to translators."""
    paths = (LOCALE.parent / "templates").rglob("*.*")
    written = {message for path in paths for message in marked_in(path.read_text())}
    found = {
        (one.context, forms(one.id)[0])
        for one in read(LOCALE / "django.pot")
        if any(path.startswith("templates/") for path, _ in one.locations)
    }
    assert written == found


@each_language
@pytest.mark.parametrize("domain", DOMAINS)
def test_no_translation_is_missing_or_stale(language, domain):
    found = catalogue(language, domain)
    assert ids(found) == ids(read(LOCALE / f"{domain}.pot"))
    unfinished = [one.id for one in found if one.id and (one.fuzzy or not all(forms(one.string)))]
    assert unfinished == []
    assert not found.obsolete


def faults_of(message):
    english = forms(message.id)
    for text in forms(message.string):
        if set(PLACEHOLDER.findall(text)) != set(PLACEHOLDER.findall(english[-1])):
            yield "its placeholders differ"
        if Counter(TAG.findall(text)) != Counter(TAG.findall(english[-1])):
            yield "its markup differs"
        # A template does not escape a translation, and may put it in an attribute.
        for sign in '"<>&%':
            if sign in bare(text) and sign not in bare(english[-1]):
                yield f"it has a {sign}"
        if "%%" in english[-1] and "%" in bare(text).replace("%%", ""):
            yield "it has a lone %"


def bare(text):
    return PLACEHOLDER.sub("", TAG.sub("", text))


@each_language
def test_a_translation_has_the_placeholders_and_markup_of_its_english(language):
    faults = [(one.id, why) for one in messages(language) for why in faults_of(one)]
    assert faults == []


@pytest.mark.parametrize("domain", DOMAINS)
def test_a_singular_has_its_number_too(domain):
    """Russian uses the singular for 21."""
    plurals = [one.id for one in read(LOCALE / f"{domain}.pot") if one.pluralizable]
    assert plurals
    differing = [
        ids for ids in plurals if len({frozenset(PLACEHOLDER.findall(one)) for one in ids}) > 1
    ]
    assert differing == []


@each_language
def test_the_compiled_catalogue_says_what_its_source_does(language):
    compiled = gettext.translation("django", LOCALE, [language])
    source = catalogue(language, "django")
    form_of = gettext.c2py(source.plural_expr)
    for message in filter(lambda one: one.id, source):
        context = f"{message.context}\x04" if message.context else ""
        english = [context + text for text in forms(message.id)]
        if not message.pluralizable:
            assert compiled.gettext(*english) == message.string
        for count in (0, 1, 2, 5, 21) if message.pluralizable else ():
            assert compiled.ngettext(*english, count) == message.string[form_of(count)]


@each_language
def test_the_scripts_catalogues_say_what_their_source_does(language):
    source = catalogue(language, "djangojs")
    scripts = dict(script_catalogues(source))
    assert {path.stem: path.read_text() for path in (MESSAGES / language).iterdir()} == scripts
    everything = "".join(scripts.values())
    assert [one.id for one in source if one.id and forms(one.string)[0] not in everything] == []


@each_language
def test_a_message_that_pages_and_scripts_share_has_one_translation(language):
    scripts = {(one.context, one.id): one.string for one in catalogue(language, "djangojs")}
    shared = [one for one in catalogue(language, "django") if (one.context, one.id) in scripts]
    assert len(shared) > 1
    assert [one.id for one in shared if one.id and one.string != scripts[one.context, one.id]] == []
