"""The files in format-1/ open whole, as they did at the first release."""

import json
import tomllib
from dataclasses import astuple, fields
from pathlib import Path

import pytest

from schemas.generate import schemas
from tests.files.saves.test_samples import holds
from vtt.analysis.planning.plans import Extra, Plan, laid_out
from vtt.catalogue import GAMES
from vtt.engine.terrain import KINDS
from vtt.files.armies.finding import shipped_armies
from vtt.files.scenarios.opening import check_file, open_scenario, read_scenario
from vtt.files.scenarios.plans import plans_of
from vtt.files.scenarios.stock_units import stock_of
from vtt.files.text.records import plain

FOLDER = Path(__file__).with_name("format-1")
STEMS = {"skirmish": "action-points", "battle": "alternating"}
# An army has no table.
REFUSED = {"units.*.at", "units.*.figures.*.at", "units.*.figures.*.level"}


def opened(stem):
    """A picture is encoded afresh, in bytes that vary with the library."""
    position = plain(open_scenario(FOLDER / f"{stem}.toml"))
    picture = position["setup"]["table"]["picture"]
    picture["content"] = bool(picture["content"])
    for side in position["setup"]["sides"]:
        side["tokens"] = sorted(side["tokens"])
    return position


def rules_of(stem):
    """The id, bearers and effects of the special rules of the sample scenario and army that have some."""
    positions = (
        open_scenario(FOLDER / f"{stem}-special.toml"),
        check_file(FOLDER / f"{stem}-special-army.toml"),
    )
    kept = ("id", "name", "text", "everyone", "given_to", "action", "effects")
    return [{key: plain(rule)[key] for key in kept} for each in positions for rule in each.special_rules]


def described(game, kind):
    """Each key of a file, with the words that it takes. House rules have samples of their own.

    A special rule's action and effects nest freely, so the keys and words in them count as words.
    """
    root = json.loads(schemas()[f"{game}-{kind}.schema.json"])
    found = {}

    def walk(part, keys):
        part = root["$defs"][part["$ref"].rpartition("/")[2]] if "$ref" in part else part
        if keys[:1] == ["special_rules"] and keys[2:] in (["action"], ["effects"]):
            found[".".join(keys)] = sorted(words_in(root, part, set()))
            return
        found.setdefault(".".join(keys), []).extend(part.get("enum", []))
        for key, inner in part.get("properties", {}).items():
            if key not in ("rules", "$schema"):
                walk(inner, [*keys, key])
        for inner in part.get("anyOf", []):
            walk(inner, keys)
        for inner in (part.get("items"), part.get("additionalProperties")):
            if isinstance(inner, dict):
                walk(inner, [*keys, "*"])

    walk(root, [])
    return {key: words for key, words in found.items() if key and (words or not key.endswith("*"))}


def words_in(root, part, met):
    """Every key and listed word in a part of a schema, at any depth."""
    if "$ref" in part:
        name = part["$ref"].rpartition("/")[2]
        return set() if name in met else words_in(root, root["$defs"][name], met.add(name) or met)
    words = {*part.get("properties", {}), *(word for word in part.get("enum", []) if isinstance(word, str))}
    inner = [*part.get("properties", {}).values(), *part.get("anyOf", []), part.get("items")]
    return words.union(*(words_in(root, each, met) for each in inner if isinstance(each, dict)))


def has(data, keys):
    if not keys:
        return True
    if keys[0] != "*":
        return isinstance(data, dict) and keys[0] in data and has(data[keys[0]], keys[1:])
    return any(has(item, keys[1:]) for item in (data.values() if isinstance(data, dict) else data))


def choices():
    found = {"terrain.*.kind": KINDS, "sides.*.army": shipped_armies()}
    for game in GAMES:
        found |= {f"{game} {key}": words for key, words in described(game, "scenario").items()}
        found[f"{game} plans.*.extras.*.stock"] = stock_of(game).units
    return {key: set(words) for key, words in found.items() if words}


@pytest.mark.parametrize("stem", STEMS)
def test_a_scenario_and_its_army_give_the_position_that_they_always_gave(stem):
    assert holds(opened(stem), json.loads((FOLDER / f"{stem}.json").read_text("utf-8")))
    assert len(check_file(FOLDER / f"{stem}-army.toml").units) == 4


@pytest.mark.parametrize("stem", STEMS)
def test_a_plan_still_puts_its_gun_down(stem):
    path = FOLDER / f"{stem}.toml"
    plan, position = plans_of(read_scenario(path))[0], open_scenario(path)
    position = laid_out(position, stock_of(STEMS[stem]), plan)
    assert position.poses["machine-gun-1.1"] == (60, 20, 180)
    assert (30, 60) in [(gun.range, gun.arc) for gun in position.guns("machine-gun-1")]
    assert (plan.route, plan.safest, plan.ignored) == (((20, 20), (40, 25)), True, ("machine-gun-1",))
    assert plan.runner in position.standing


@pytest.mark.parametrize("stem", STEMS)
def test_the_samples_use_every_key(stem):
    documents = [tomllib.loads(path.read_text("utf-8")) for path in FOLDER.glob(f"{stem}*.toml")]
    keys = {*described(STEMS[stem], "scenario"), *described(STEMS[stem], "army")} - REFUSED
    keys |= {f"plans.*.{field.name}" for field in fields(Plan)}
    keys |= {f"plans.*.extras.*.{field.name}" for field in fields(Extra)}
    assert len(keys) > 100
    assert not {key for key in keys if not any(has(document, key.split(".")) for document in documents)}


@pytest.mark.parametrize("stem", STEMS)
def test_special_rules_are_still_given_to_all_that_names_them(stem):
    assert rules_of(stem) == json.loads((FOLDER / f"{stem}-special.json").read_text("utf-8"))


@pytest.mark.parametrize("name", ["battle-imported", "battle-imported-army"])
def test_the_keys_that_an_import_writes_are_still_read(name):
    position = check_file(FOLDER / f"{name}.toml")
    ferry, (power,) = position.units["ferry"], position.figures["ferry.1"].profile.psyker.powers
    assert (ferry.transport.only, ferry.transport.bulky) == ("fenman", {"ox": 3})
    assert (ferry.abilities[0].enforced, ferry.abilities[0].left) == ("partly", ("It sings.",))
    assert (power.keyword, power.nearest, power.text) == ("beast", True, "The target loses its way.")


@pytest.mark.parametrize("stem", STEMS)
def test_the_keys_of_a_mission_are_still_read(stem):
    position = open_scenario(FOLDER / f"{stem}-mission.toml")
    setup, (objective,) = position.setup, position.setup.objectives
    assert astuple(setup.mission) == (1, 2, 3, 9, 2, 5)
    assert (astuple(setup.side["fen"].exit), setup.table.wind) == (("right", 2), 90)
    assert (objective.side, objective.at_end) == ("fen", True)
    for each in (position, check_file(FOLDER / f"{stem}-mission-army.toml")):
        assert (each.units["ferry"].arrives, each.units["ferry"].commander) == (2, True)


@pytest.mark.parametrize("stem", STEMS)
def test_the_keys_of_heights_are_still_read(stem):
    position = open_scenario(path := FOLDER / f"{stem}-heights.toml")
    heights = [astuple(piece.traits)[-4:] for piece in position.setup.table.pieces]
    assert heights == [(9, 1, 2, 4), (8, 2, 3, 5)]
    assert (position.levels, position.figures["pilot.1"].profile.height) == ({"pilot.1": 1}, 3.5)
    assert plans_of(tomllib.loads(path.read_text("utf-8")))[0] == Plan(name="Lookout", levels={"pilot.1": 2})


def test_the_keys_of_rides_ammunition_and_secret_terrain_are_still_read():
    position = open_scenario(FOLDER / "skirmish-mission.toml")
    assert (position.passengers("ferry"), position.units["ferry"].cards) == (["crew"], 2)
    assert position.figures["crew.1"].profile.weapons[0].uses == 2
    assert [(p.side, p.hidden, p.dummy) for p in position.setup.table.pieces] == [
        ("town", True, False),
        ("town", False, True),
    ]


def test_every_word_that_a_key_took_is_still_taken():
    now = choices()
    for line in (
        line for path in FOLDER.glob("choices*.txt") for line in path.read_text("utf-8").splitlines()
    ):
        key, words = line.split(": ")
        assert now[key] >= set(words.split()), key


if __name__ == "__main__":
    wanted = {f"{stem}.json": json.dumps(opened(stem), ensure_ascii=False) for stem in STEMS}
    wanted |= {f"{stem}-special.json": json.dumps(rules_of(stem), ensure_ascii=False) for stem in STEMS}
    lines = [f"{key}: {' '.join(sorted(words))}" for key, words in choices().items()]
    wanted["choices.txt"] = "\n".join(line for line in lines if " special_rules." not in line)
    wanted["choices-special.txt"] = "\n".join(line for line in lines if " special_rules." in line)
    wanted["choices-imported.txt"] = "\n".join(line for line in lines if line.startswith("alternating "))
    for name, text in wanted.items():
        if not (FOLDER / name).exists():
            (FOLDER / name).write_text(text + "\n", "utf-8")
