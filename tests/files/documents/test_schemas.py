import json
import tomllib

import pytest
from jsonschema import Draft202012Validator

from schemas.generate import FOLDER, schemas
from tests.files.samples import AMBUSH, CLASH, ambush, clash
from vtt.files.documents.kinds import kind_and_game
from vtt.shipped import ASSETS

SHIPPED = [path for shelf in ("scenarios", "armies", "variants") for path in (ASSETS / shelf).glob("*.toml")]


def committed():
    return {path.name: path.read_text(encoding="utf-8") for path in FOLDER.glob("*.schema.json")}


def faults(document):
    kind, ruleset = kind_and_game(document)
    schema = json.loads(committed()[f"{ruleset}-{kind}.schema.json"])
    return [error.json_path for error in Draft202012Validator(schema).iter_errors(document)]


def test_the_schemas_are_up_to_date():
    assert committed() == schemas(), "Run: python -m schemas.generate"


def test_every_key_is_described():
    bare = {
        key
        for schema in map(json.loads, committed().values())
        for form in (schema, *schema["$defs"].values())
        for key, part in form.get("properties", {}).items()
        if "description" not in part
    }
    assert not bare, "Add them to schemas/descriptions.toml"


@pytest.mark.parametrize("path", [AMBUSH, CLASH, *sorted(SHIPPED)], ids=lambda path: path.stem)
def test_every_shipped_file_fits_its_schema(path):
    assert faults({"$schema": "any", **tomllib.loads(path.read_text(encoding="utf-8"))}) == []


@pytest.mark.parametrize(
    ("sample", "place", "value"),
    [
        (ambush, "turns", 0),
        (ambush, "rules.speeds.foot.road", 0),
        (ambush, "profiles.trooper.mobility", "hover"),
        (clash, "weapons.maul.ap", -30),
        (clash, "profiles.tank.move", -1),
        (clash, "profiles.seer.base", 2),
    ],
)
def test_a_schema_finds_a_wrong_value(sample, place, value):
    assert faults(sample({place: value})) == [f"$.{place}"]
