"""Write the view's types for the page, so that `npm run check` holds its JavaScript to them."""

import json
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from games.room import view_types

TARGET = Path(__file__).resolve().parent.parent / "static/js/room/view.d.ts"
HEADING = "// Written by scripts/build_view_types.py from games/room/view_types.py. Do not edit.\n"
PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}


def typescript_for(kind: Any) -> str:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Literal:
        return " | ".join(map(json.dumps, parts))
    if origin in {Union, UnionType}:
        return " | ".join(map(typescript_for, parts))
    if origin is list:
        return f"Array<{typescript_for(parts[0])}>"
    if origin is dict:
        return f"Record<{', '.join(map(typescript_for, parts))}>"
    return kind.__name__ if is_typeddict(kind) else PLAIN[kind]


def interface_for(shape: Any) -> str:
    fields = (
        f"  {name}{'?' * (name in shape.__optional_keys__)}: {typescript_for(kind)};\n"
        for name, kind in get_type_hints(shape).items()
    )
    return f"export interface {shape.__name__} {{\n{''.join(fields)}}}\n"


def declarations() -> str:
    shapes = filter(is_typeddict, vars(view_types).values())
    return "\n".join([HEADING, *map(interface_for, shapes)])


if __name__ == "__main__":
    TARGET.write_text(declarations())
