"""Writes the JSON Schemas in this folder from the forms: `python -m schemas.generate`."""

import json
import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, get_args

from vtt.catalogue import GAMES
from vtt.engine.terrain import KINDS
from vtt.files.documents.kinds import Kind, form_of
from vtt.wording.rulebook.settings import SettingField, settings_of

FOLDER = Path(__file__).parent

_DIALECT = "https://json-schema.org/draft/2020-12/schema"
_TYPES: dict[type, str] = {int: "integer", float: "number", bool: "boolean", str: "string"}
_BOUNDS = {"ge": "minimum", "gt": "exclusiveMinimum", "le": "maximum"}


def schemas() -> dict[str, str]:
    """The text of each, by the name of its file."""
    return {
        f"{ruleset}-{kind}.schema.json": json.dumps(_schema(kind, ruleset), indent=1, ensure_ascii=False)
        + "\n"
        for kind in get_args(Kind)
        for ruleset in GAMES
    }


def _schema(kind: Kind, ruleset: str) -> dict[str, Any]:
    schema = form_of(kind, ruleset).model_json_schema()
    keys = schema["properties"]
    keys["ruleset"] = {"const": ruleset}
    keys["$schema"] = {"type": "string"}
    if "rules" in keys:
        keys["rules"] = _closed(
            {s.name: {**_setting(s.fields, 1), "description": s.meaning} for s in settings_of(ruleset)}
        )
    words = tomllib.loads((FOLDER / "descriptions.toml").read_text(encoding="utf-8"))
    for name, form in [(kind, schema), *schema["$defs"].items()]:
        form.pop("title", None)
        form.pop("description", None)
        # A condition has a form for each depth.
        described = words["any"] | words.get(re.sub(r"\d", "", name), {})
        for key, part in form.get("properties", {}).items():
            part.pop("title", None)
            # Such a default is the engine's own record, and not what a file would say.
            if part.get("default") is None or isinstance(part["default"], list | dict):
                part.pop("default", None)
            if key in described:
                part["description"] = described[key]
            if (name, key) in (("PieceForm", "kind"), ("KindForm", "like")):
                part["examples"] = list(KINDS)
    return {"$schema": _DIALECT, "title": f"Sandtable {kind} ({ruleset})", **_with_bounds(schema)}


def _with_bounds(part: Any) -> Any:
    """pydantic leaves under its own name a bound that follows a validator."""
    if isinstance(part, dict):
        return {_BOUNDS.get(key, key): _with_bounds(value) for key, value in part.items()}
    return list(map(_with_bounds, part)) if isinstance(part, list) else part


def _closed(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "additionalProperties": False, "properties": properties}


def _setting(dials: Sequence[SettingField], depth: int) -> dict[str, Any]:
    """No cell of a table is required, since one may be changed alone."""
    dial = dials[0]
    if len(dial.keys) > depth:
        rows = dict.fromkeys(other.keys[depth] for other in dials)
        return _closed({row: _setting([d for d in dials if d.keys[depth] == row], depth + 1) for row in rows})
    schema = {"type": _TYPES[dial.form], "default": dial.default}
    if dial.form in (int, float):
        return schema | {"exclusiveMinimum" if dial.above else "minimum": dial.least, "maximum": dial.most}
    return schema | ({"enum": list(dial.choices)} if dial.choices else {})


if __name__ == "__main__":
    for file, text in schemas().items():
        (FOLDER / file).write_text(text, encoding="utf-8")
