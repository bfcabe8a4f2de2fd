"""Joins the site's ES modules, and its style sheets, into a few files each.

A bundle only defines its modules. `static/js/loader.js` runs those that the page names, each once
and after what it imports, as a browser would. So the source needs no build step, as long as it
keeps to the forms of `import` and `export` below. Any other is refused.
"""

import json
import posixpath
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from django.conf import settings

LOADER = "js/loader.js"
# Every page has the first, and every game's page the second.
SITE, ROOM = "js/site.js", "js/room/main.js"
# All that only some games have is one more.
EXTRAS = "js/room/extras.js"

_IMPORT = re.compile(r'^import (?:(\{[^}]*\}) from )?"([^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async function|function|const|class) (\w+))", re.MULTILINE)
_LATER_IMPORT = re.compile(r'(?<!typeof )(?<!\{)\bimport\("([^"]+)"\)(?!\.[A-Z])')
_OTHER_FORM = re.compile(r"^(?:import|export|await)\b.*|^const .*= await .*", re.MULTILINE)
_STYLE_IMPORT = re.compile(r'^@import "([\w-]+\.css)";', re.MULTILINE)


class BundleError(Exception):
    pass


@dataclass(frozen=True)
class Module:
    name: str
    source: str

    def resolve(self, relative: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(self.name), relative))

    @property
    def imports(self) -> list[str]:
        return [self.resolve(path) for _names, path in _IMPORT.findall(self.source)]


class Bundles:
    def __init__(self, folder: Path) -> None:
        paths = sorted(folder.glob("js/**/*.js"))
        names = {path: path.relative_to(folder).as_posix() for path in paths}
        self.modules = {name: Module(name, path.read_text("utf-8")) for path, name in names.items()}
        self._needs: dict[str, frozenset[str]] = {}

    def needs(self, name: str, importers: tuple[str, ...] = ()) -> frozenset[str]:
        """A module, and all that it imports."""
        if name in importers:
            raise BundleError(f"{' imports '.join((*importers, name))}, which is a circle.")
        if name not in self.modules:
            raise BundleError(f"There is no module {' from '.join((name, *importers[-1:]))}.")
        if name not in self._needs:
            below = (self.needs(other, (*importers, name)) for other in self.modules[name].imports)
            self._needs[name] = frozenset({name}).union(*below)
        return self._needs[name]

    def chain_for(self, entry: str) -> list[str]:
        """The bundles that a module needs. Each leaves out what those before it have."""
        if entry == SITE:
            return [SITE]
        if entry == ROOM:
            return [SITE, ROOM]
        return [SITE, ROOM, EXTRAS] if self._is_for_rooms(entry) else [SITE, entry]

    def _is_for_rooms(self, name: str) -> bool:
        return any(needed.startswith("js/room/") for needed in self.needs(name))

    def build(self) -> dict[str, str]:
        """The text of each bundle, by its path among the static files."""
        imported = {name for module in self.modules.values() for name in module.imports}
        # One that imports nothing is a classic script, or has no need of a bundle.
        entries = [m.name for m in self.modules.values() if m.imports and m.name not in imported]
        chains = {
            name: chain[: place + 1]
            for chain in map(self.chain_for, entries)
            for place, name in enumerate(chain)
        }
        return {path_of(name): self._text_of(chain) for name, chain in chains.items()}

    def _contents(self, bundle: str) -> frozenset[str]:
        entries: Iterable[str] = [bundle]
        if bundle == EXTRAS:
            entries = filter(self._is_for_rooms, self.modules)
        return frozenset().union(*map(self.needs, entries))

    def _text_of(self, chain: list[str]) -> str:
        *earlier, bundle = chain
        own = self._contents(bundle).difference(*map(self._contents, earlier))
        head = f'import {{ define }} from "./{posixpath.basename(path_of(SITE))}";'
        parts = [head if earlier else self.modules[LOADER].source]
        return "\n".join(parts + [self._definition(self.modules[name]) for name in sorted(own)])

    def _definition(self, module: Module) -> str:
        def now(found: re.Match[str]) -> str:
            names = f"const {found[1].replace(' as ', ': ')} = " if found[1] else ""
            return f'{names}$use("{module.resolve(found[2])}");'

        def later(found: re.Match[str]) -> str:
            name = module.resolve(found[1])
            files = [f"./{posixpath.basename(path_of(one))}" for one in self.chain_for(name)]
            return f'$fetch("{name}", {json.dumps(files)})'

        exported = ", ".join(name for _declaration, name in _EXPORT.findall(module.source))
        body = _LATER_IMPORT.sub(later, _IMPORT.sub(now, _EXPORT.sub(r"\1", module.source)))
        if other := _OTHER_FORM.search(body):
            raise BundleError(f"{module.name} cannot be bundled with this line: {other[0]}")
        body = body.replace("import.meta.url", f'new URL("../{module.name}", import.meta.url)')
        return f'define("{module.name}", ($use, $fetch) => {{\n{body}return {{ {exported} }};\n}});'


def path_of(bundle: str) -> str:
    return f"bundles/{bundle.removeprefix('js/').replace('/', '.')}"


@cache
def site_bundles() -> Bundles:
    return Bundles(Path(settings.STATICFILES_DIRS[0]))


def with_imports_in_place(sheet: str) -> str:
    """A style sheet may only import its neighbours, so every `url()` stays right."""
    folder = Path(settings.STATICFILES_DIRS[0]) / "css"
    return _STYLE_IMPORT.sub(lambda found: (folder / found[1]).read_text("utf-8"), sheet)
