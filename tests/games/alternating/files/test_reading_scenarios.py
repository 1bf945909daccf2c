import re
import tomllib
from random import Random

import pytest

from tests.files.samples import AMBUSH, CLASH, GONE, clash, mutated, written
from vtt.engine.amounts import NONE, ONE, Amount
from vtt.files.documents import forms
from vtt.files.scenarios.opening import check_file, open_scenario
from vtt.files.text.problems import BadInput
from vtt.files.text.records import parsed, plain
from vtt.games.alternating.files import forms as battle_forms
from vtt.games.alternating.files.scenarios import build_battle
from vtt.games.alternating.rules.forces import NEVER, Ability, Bracket
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.records import Status
from vtt.games.alternating.rules.turn.muster import divided
from vtt.shipped import ASSETS

SQUAD, CARRIER, RIDERS = (f"sides.0.units.{index}" for index in range(3))
TANKS, SEER = (f"sides.1.units.{index}" for index in range(2))


@pytest.fixture
def opened(tmp_path):
    return lambda changes=None, **options: open_scenario(written(clash(changes), tmp_path), **options)


def test_toml_and_json_give_the_same_battle_which_survives_a_save(opened):
    position = open_scenario(CLASH)
    assert position == opened() == parsed(Battle, plain(position))


def test_what_is_left_out_takes_its_default(opened):
    position = opened()
    figure, unit = position.figures["squad.1"], position.units["squad"]
    rifle = figure.profile.weapons[0].modes[0]
    assert (rifle.id, rifle.shots, rifle.damage, rifle.ap, rifle.arc) == ("rifle", ONE, ONE, 0, None)
    assert (figure.team, position.poses["squad.1"].facing, figure.profile.invulnerable) == ("squad", 0, NEVER)
    assert (unit.type, unit.detachment, unit.arrivals, unit.kill_points) == ("infantry", "blue", ("edge",), 1)
    assert (position.setup.table.theme, open_scenario(AMBUSH).setup.table.theme) == ("city", "countryside")


@pytest.mark.parametrize(("given", "skill"), [(3, 3), ("3+", 3), (" 4 + ", 4), (7, NEVER), ("-", NEVER)])
def test_skills(opened, given, skill):
    assert opened({"profiles.trooper.save": given}).figures["squad.1"].profile.save == skill


@pytest.mark.parametrize(
    ("given", "plus", "times"),
    [
        *((GONE, NONE, 1), ("User", NONE, 1), ("+1", ONE, 1), ("x2", NONE, 2), ("×3", NONE, 3)),
        *((5, Amount(5), 0), ("2d6", Amount(0, 2), 0), ("+D3", Amount(0, 1, 3), 1)),
    ],
)
def test_a_weapons_strength(opened, given, plus, times):
    maul = opened({"weapons.maul.strength": given}).figures["seer.1"].profile.weapons[0].modes[0]
    assert (maul.strength, maul.times) == (plus, times)


def test_a_mode_takes_what_it_leaves_out_from_its_weapon(opened):
    modes = opened().figures["squad.1"].profile.weapons[1].modes
    assert [(mode.id, mode.type, mode.range, str(mode.shots)) for mode in modes] == [
        ("launcher:burst", "heavy", 36, "2D3"),
        ("launcher:slug", "heavy", 40, "1"),
    ]


def test_powers_damage_tables_and_abilities(opened):
    position = opened()
    scorch, ward = position.figures["seer.1"].profile.psyker.powers
    assert (str(scorch.mortal_wounds), ward.target, ward.modifiers) == ("D3", "friend", {"save": 1})
    assert position.figures["tanks.3"].profile.damage_table == (Bracket(wounds=5, move=6, bs=5),)
    assert position.units["squad"].abilities[0] == Ability(name="Stubborn")


def test_reserves_and_passengers(opened):
    position = opened(
        {f"{CARRIER}.figures.0.at": GONE, f"{CARRIER}.reserve": "edge", f"{RIDERS}.reserve": "edge"}
    )
    assert position.status["riders"] == Status(embarked_in="carrier")
    assert position.status["seer"] == Status(reserve="deep-strike")
    assert position.units["seer"].arrivals == ("edge", "deep-strike", "outflank")


def test_the_unit_makes_a_figure_a_vehicle_and_suggests_its_glyph(opened):
    figures = opened({f"{SEER}.figures.0.profile": "tank"}).figures
    found = [figures[name].profile for name in ("seer.1", "tanks.1", "carrier.1")]
    assert [(profile.vehicle, profile.glyph) for profile in found] == [
        (False, "champion"),
        (True, "battle-tank"),
        (True, "carrier"),
    ]


def test_the_limit_is_the_other_sides_or_else_the_larger_sum(opened):
    assert opened().setup.army_points == {"blue": 1500, "red": 1500}
    unstated = opened({"sides.0.army_points": GONE, f"{SEER}.points": 95.5}, illegal_lists=True)
    assert unstated.setup.army_points == {"blue": 546, "red": 546}


def test_lists_come_undivided_and_each_hull_of_a_squadron_has_its_seats(opened):
    assert list(opened().units) == ["squad", "carrier", "riders", "tanks", "seer"]
    squadron = {f"{CARRIER}.points": 400, f"{CARRIER}.figures": [{"profile": "tank", "count": 2}]}
    position = opened(
        {**squadron, f"{SQUAD}.embarked_in": "carrier", f"{SQUAD}.figures": [{"profile": "seer", "count": 4}]}
    )
    assert [divided(position).status[unit].embarked_in for unit in ("squad", "riders")] == [
        "carrier:1",
        "carrier:2",
    ]


def test_an_illegal_list_is_reported_unit_by_unit_unless_waived(opened):
    dear = {f"{SQUAD}.points": 301, f"{SEER}.points": 320.5}
    with pytest.raises(BadInput) as caught:
        opened(dear)
    assert list(map(str, caught.value.problems)) == [
        "sides[1].units[1]: squad: 301 points, and the cap is 300 (20% of 1500 points). (A22)",
        "sides[2].units[2]: seer: 320.5 points, and the cap is 300 (20% of 1500 points). (A22)",
    ]
    assert opened({**dear, "rules.allow_oversize": True}).rules.allow_oversize
    assert not opened(dear, illegal_lists=True).rules.allow_oversize


def test_a_start_may_be_engaged_incoherent_or_astride_a_ruin(opened):
    position = opened(
        {
            f"{SQUAD}.figures.0.at": [20, 6],
            f"{TANKS}.figures": [{"profile": "tank", "at": [10, 14.5]}],
            f"{TANKS}.points": 150,
        }
    )
    assert position.engaged("squad")


@pytest.mark.parametrize("sides", [GONE, [{"id": "alone"}], [{"id": "a", "units": []}, {"id": "b"}]])
def test_a_scenario_needs_no_units(tmp_path, sides):
    assert check_file(written(clash({"sides": sides}), tmp_path)).units == {}


FAULTS = [
    ("weapons.rifle.ap", 1, "weapons.rifle.ap: AP is added to the saving roll, so it is 0 or negative"),
    ("weapons.rifle.type", GONE, "weapons.rifle.type: This key is required"),
    ("weapons.launcher.type", GONE, "weapons.launcher.modes.burst.type: This key is required"),
    ("weapons.launcher.modes.slug.damge", 1, "Did you mean “damage”?"),
    ("weapons.rifle.range", GONE, "weapons.rifle.range: A weapon that shoots needs a range"),
    ("weapons.maul.range", 12, "A melee weapon has no range"),
    ("weapons.maul.shots", 3, "A melee weapon has no shots"),
    ("weapons.rifle.shots", "999D6", "at most 20 dice"),
    ("weapons.rifle.shots", "0D6", "or dice such as"),
    ("weapons.rifle.damage", "D8", 'not "D8"'),
    ("weapons.rifle.damage", True, "not true"),
    ("weapons.rifle.strength", "double", "Give a Strength"),
    ("profiles.trooper.ws", 0, "profiles.trooper.ws: Give a score from 1 to 7"),
    ("profiles.trooper.weapons.0", "rifel", "Did you mean “rifle”?"),
    ("profiles.seer.psyker.powers.1", "scorh", "powers[2]: Unknown power “scorh”. Did you mean “scorch”?"),
    ("profiles.tank.damage_table.0.wounds", 12, "more than the profile’s 11 Wounds"),
    ("profiles.tank.damage_table", [{"wounds": 3}] * 2, "damage_table[2].wounds: An earlier row"),
    ("powers.smite", {"charge": 4, "range": 9, "mortal_wounds": 1}, "Every psyker knows smite"),
    ("powers.scorch.mortal_wounds", GONE, "powers.scorch: A power needs"),
    ("powers.ward.modifiers.saves", 1, "Did you mean “save”?"),
    ("rules.action_points", "fixed", "rules.action_points: Unknown key"),
    (f"{RIDERS}.embarked_in", "carier", "Did you mean “carrier”?"),
    (f"{RIDERS}.embarked_in", "squad", "units[3].embarked_in: “squad” is not a friendly transport. (A18)"),
    (f"{RIDERS}.figures.0.count", 7, "No room for riders in carrier. Seats needed: 7. Seats left: 6."),
    (f"{RIDERS}.type", "monster", "only infantry ride"),
    (f"{RIDERS}.reserve", "outflank", "give “reserve” to “carrier”"),
    (f"{SEER}.figures.0.at", [40, 10], "figures[1].at: A figure in reserve or embarked has no “at”"),
    (f"{SEER}.id", "tanks:2", "kept for a part of “tanks”"),
    (f"{SEER}.id", "tanks.9", "cannot hold a dot"),
    (f"{SEER}.id", "squad", "already used"),
    (f"{SEER}.figures", [], "needs at least one figure"),
    (f"{CARRIER}.figures.0.at", [20, 6], "The base of carrier.1 overlaps “ruin”"),
    (f"{SQUAD}.figures.0.at", [28, 30], "The base of squad.1 overlaps “wall”"),
    (f"{SQUAD}.figures.1.at", [10, 11], "The base of squad.2 overlaps “squad.1”"),
    ("sides.1.army_points", 1000, "sides: Both armies must have the same limit"),
    ("sides.0.army_points", 500, "(A22)"),
]


@pytest.mark.parametrize(("place", "value", "message"), FAULTS)
def test_a_fault_is_reported_with_file_place_and_cause(opened, tmp_path, place, value, message):
    with pytest.raises(BadInput) as caught:
        opened({place: value})
    first = str(caught.value).splitlines()[0]
    assert first.startswith(f"{tmp_path / 'scenario.json'}: ")
    assert message in first


def test_a_damaged_scenario_is_refused_with_a_place_or_else_opens(tmp_path):
    document, outcomes = clash(), set()
    for seed in range(600):
        try:
            divided(open_scenario(written(mutated(document, Random(seed)), tmp_path)))
            problems = []
        except BadInput as error:
            problems = error.problems
        assert all(problem.place and problem.cause for problem in problems), seed
        outcomes.add(bool(problems))
    assert outcomes == {True, False}


def test_the_reference_lists_every_key_and_its_example_opens():
    page = (ASSETS.parent / "docs" / "scenarios.md").read_text("utf-8")
    classes = [t for t in vars(battle_forms).values() if isinstance(t, type) and issubclass(t, forms.Form)]
    assert {key for form in classes for key in form.model_fields if f"`{key}`" not in page} == set()
    example = re.findall("```toml\n(.*?)```", page, re.DOTALL)[1]
    assert {"gang", "tanks"} <= build_battle(tomllib.loads(example), "Example").units.keys()
