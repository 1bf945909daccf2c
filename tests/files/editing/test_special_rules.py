"""Special rules are saved with a scenario or a variant, and follow the units that are copied."""

from dataclasses import replace

import pytest
import tomli_w

from vtt.engine.special.bearers import borne_by
from vtt.files.documents.reading import read_document
from vtt.files.editing.available_units import forces_in, with_units_added
from vtt.files.editing.house_rules import house_rules_of, with_house_rules
from vtt.files.editing.units import with_sides_written_out, without_unit
from vtt.files.scenarios.drafts import Draft
from vtt.files.scenarios.opening import open_scenario
from vtt.files.scenarios.variants import keep_variant, open_variant
from vtt.files.special_rules.shelf import shelf_of
from vtt.session.house_rules.sets import HouseRules

BONUS, PENALTY = ({"roll": "accuracy", "modifier": by} for by in (1, -1))


def army(effect=BONUS):
    rules = {name: {"effects": [effect]} for name in ("keen", "true", "old")}
    return {
        "ruleset": "action-points",
        "keywords": ["guard"],
        "special_rules": rules
        | {
            "drill": {"everyone": True, "effects": [effect]},
            "picked": {"given_to": {"units": ["a"]}, "effects": [effect]},
        },
        "weapons": {"rifle": {"range": 60, "rate": 1, "accuracy": 5, "special_rules": ["true"]}},
        "profiles": {"man": {"base": 25, "weapons": ["rifle"], "special_rules": ["old"]}},
        "units": [
            {"id": "a", "keywords": ["scout"], "special_rules": ["keen"], "figures": [{"profile": "man"}]},
            {"id": "b", "figures": [{"profile": "man"}]},
        ],
    }


@pytest.fixture
def draft(tmp_path):
    """Two armies with the same ids for different rules, and a scenario with a rule of its own."""
    for name, effect in (("blue", BONUS), ("red", PENALTY)):
        (tmp_path / f"{name}.toml").write_text(tomli_w.dumps(army(effect)))
    own = {
        "sides": [{"id": name, "army": f"{name}.toml"} for name in ("blue", "red")],
        "special_rules": {"mud": {"effects": [PENALTY]}},
        "terrain": [{"kind": "rough", "points": [[0, 0], [9, 0], [9, 9]], "special_rules": ["mud"]}],
    }
    return Draft(Draft.blank("action-points").document | own, tmp_path)


def edited(house, name, **changes):
    return house.with_special(replace(house.special_by_id[name], source="variant", **changes))


def borne(position, team):
    return sorted(
        (rule.written_id.partition("-")[0], rule.effects[0]["modifier"]) for rule in borne_by(position, team)
    )


EDITS = {
    "a new rule": lambda house: house.with_special(shelf_of("action-points")[0]),
    "the scenario's": lambda house: edited(house, "mud", effects=(BONUS,), given_to={"kinds": ("woods",)}),
    "an army's": lambda house: edited(house, "true", effects=({**BONUS, "modifier": 3},)),
    "the other army's": lambda house: edited(house, "red/keen", effects=({**BONUS, "modifier": 3},)),
    "an army's bearers": lambda house: edited(house, "drill", given_to={"units": ("blue-b",)}),
    "the scenario's removed": lambda house: house.without_special("mud"),
    "an army's removed": lambda house: house.without_special("keen"),
}


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_comes_back_from_a_variant(draft, edit):
    start = house_rules_of(draft)
    house = EDITS[edit](start)
    path, _news = keep_variant("club", house.as_variant_of(start.standard_here()))
    assert len(read_document(path)["special_rules"]) == 1
    assert start.loading(open_variant(path).house).plays_as(house)


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_comes_back_from_the_scenario(draft, edit):
    house = EDITS[edit](house_rules_of(draft))
    draft.change(with_house_rules(draft, house))
    saved = HouseRules.of(open_scenario(draft.save("table")))
    borne_rules = tuple(rule for rule in saved.special if rule.everyone or rule.given_to)
    assert replace(saved, special=borne_rules).plays_as(house)
    assert "old" not in draft.document.get("special_rules", {})


def test_one_scenarios_own_rules_do_not_come_to_another_with_its_settings(draft):
    assert HouseRules.standard("action-points").loading(house_rules_of(draft)).special == ()


def test_sides_that_are_written_out_keep_their_rules_and_keywords(draft):
    before = draft.position
    draft.change(with_sides_written_out(draft))
    assert all(borne(draft.position, name) == borne(before, name) for name in before.units)
    assert (draft.position.units, list(draft.document["special_rules"])) == (before.units, ["mud"])


@pytest.mark.parametrize("onto", ["its own side", "the other side", "a blank table"])
@pytest.mark.parametrize("rank", [0, 1])
def test_a_unit_that_is_copied_brings_its_rules_and_keywords(draft, onto, rank):
    force, before = forces_in(draft)[rank], draft.position
    table = Draft.blank("action-points") if onto == "a blank table" else draft
    side, known = 1 - rank if onto == "the other side" else rank, table.position.units
    table.change(with_units_added(table, side, force, force.units[:1]))
    (copy,), original = table.position.units.keys() - known.keys(), force.units[0]["id"]
    gained = [("drill", 1 if rank else -1)] * (onto == "the other side")
    assert borne(table.position, copy) == sorted(borne(before, original) + gained)
    assert (set(table.position.units[copy].keywords), table.problems) == ({"scout", "guard"}, [])
    assert [borne(table.position, name) for name in known] == [borne(before, name) for name in known]


def test_a_deleted_unit_leaves_no_rule_waiting_for_its_id(draft):
    house = edited(house_rules_of(draft), "mud", given_to={"units": ("blue-a", "blue-b")})
    draft.change(with_house_rules(draft, house))
    draft.change(without_unit(with_sides_written_out(draft), "blue-a"))
    assert house_rules_of(draft).special_by_id["mud"].given_to == {"units": ("blue-b",)}
