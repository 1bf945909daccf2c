from random import Random

import pytest

from tests.files.samples import AMBUSH, GONE, ambush, mutated, written
from vtt.engine.game import Game
from vtt.files.scenarios.opening import open_scenario
from vtt.files.text.problems import BadInput
from vtt.games.action_points.rules.ruleset import ACTION_POINTS
from vtt.geometry.bases import Base

PATROL, CHIEF, CARRIER, DECOY = "sides.0.units.0", "sides.0.units.1", "sides.1.units.0", "sides.1.units.2"


@pytest.fixture
def opened(tmp_path):
    return lambda changes=None: open_scenario(written(ambush(changes), tmp_path))


def test_toml_and_json_give_the_same_position(opened):
    assert opened() == open_scenario(AMBUSH)


def test_figures_are_numbered_in_file_order_and_teams_follow_the_doctrine(opened):
    def teams(position):
        return {name: position.figures[name].team for name in position.survivors["patrol"]}

    assert teams(opened()) == {"patrol.1": "patrol:a", "patrol.2": "patrol:a", "patrol.3": "patrol:b"}
    assert opened().teams["patrol:a"].name == "Point"
    rigid = opened({f"{PATROL}.doctrine": GONE})
    assert set(teams(rigid).values()) == {"patrol"}
    assert rigid.teams["patrol"].name == ""


def test_a_count_gives_figures_still_to_deploy(opened):
    position = opened({f"{CHIEF}.figures": [{"profile": "trooper", "count": 2}, {"profile": "carrier"}]})
    profiles = {name: position.figures[name].profile.id for name in position.survivors["chief"]}
    assert profiles == {"chief.1": "trooper", "chief.2": "trooper", "chief.3": "carrier"}
    assert not profiles.keys() & position.poses.keys()


def test_what_is_left_out_takes_its_default(opened):
    position = opened({"title": GONE, "turns": GONE, "format": GONE})
    unit, setup = position.units["chief"], position.setup
    assert (setup.title, setup.turns) == ("scenario", 6)
    assert (unit.experience, unit.doctrine, position.teams["chief"].state) == ("trained", "rigid", "steady")
    assert position.poses["chief.1"].facing == 0
    assert [(side.edge, side.ground.bounds) for side in setup.sides] == [
        ("left", (0, 0, 16, 50)),
        ("right", (64, 0, 80, 50)),
    ]


@pytest.mark.parametrize(
    ("size", "base"),
    [
        (32, Base("round", 3.2, 3.2)),
        ({"oval": [105, 70]}, Base("oval", 10.5, 7)),
        ({"rectangle": [120, 75]}, Base("rectangle", 12, 7.5)),
    ],
)
def test_bases_are_in_millimetres(opened, size, base):
    assert opened({"profiles.carrier.base": size}).figures["carrier.1"].profile.base == base


def test_one_entry_of_a_house_rule_table_changes_alone(opened):
    foot = opened().rules.speeds.foot
    assert (foot.road, foot.clear) == (14, 10)


def test_kill_points_come_from_the_unit_then_the_scenario_and_a_dummy_gives_none(opened):
    units = opened().units
    assert [units[name].kill_points for name in ("carrier", "snipers", "decoy")] == [3, 1, 0]


def test_a_piece_changes_its_kind_which_changes_the_kind_it_is_like(opened):
    traits = opened({"terrain.1.sight": "blocks"}).setup.table.piece["fence"].traits
    assert (traits.movement, traits.cover, traits.sight) == ("low", "none", "blocks")


def test_a_width_makes_a_strip_of_a_line(opened):
    assert opened().setup.table.piece["road-4"].shape.bounds == (22.75, 0, 27.25, 50)


def test_an_opening_written_near_its_wall_is_moved_onto_it(opened):
    forge = opened({"terrain.0.openings.0.points": [[34.3, 7], [33.8, 10]]}).setup.table.piece["forge"]
    assert forge.openings[0].points == ((34, 7), (34, 10))


def test_marker_numbers_run_across_the_table_not_down_the_list(opened):
    assert opened().under == {"marker-1": "snipers", "marker-2": "decoy"}
    assert opened({f"{DECOY}.at": [61.5, 47]}).under == {"marker-1": "decoy", "marker-2": "snipers"}


def test_bases_may_touch_each_other_a_wall_and_the_edge(opened):
    places = {"patrol.1": (10.75, 22), "patrol.2": (10.75, 24.5), "patrol.3": (1.25, 48.75)}
    position = opened({f"{PATROL}.figures.{i}.at": at for i, at in enumerate(places.values())})
    assert {name: position.poses[name].at for name in places} == places


def test_a_table_alone_is_a_scenario(opened):
    position = opened({"sides": GONE, "profiles": GONE, "weapons": GONE})
    assert (list(position.setup.side), position.units) == (["blue", "red"], {})


@pytest.mark.parametrize(
    ("place", "value", "message"),
    [
        ("format", 2, "format: This version reads format 1, not format 2."),
        (
            "ruleset",
            "action-point",
            "ruleset: Unknown ruleset “action-point”. Did you mean “action-points”?",
        ),
        ("ruleset", GONE, "ruleset: This key is required."),
        ("truns", 3, "truns: Unknown key “truns”. Did you mean “turns”?"),
        ("turns", True, "turns: A whole number is needed here, not true."),
        ("turns", "x", 'turns: A whole number is needed here, not "x".'),
        ("turns", "a\nb", 'turns: A whole number is needed here, not "a\\nb".'),
        ("turns", 0, "turns: This must be at least 1, not 0."),
        ("title.place", "Here", "title: “place” is not a language code"),
        ("table.width", float("nan"), "table.width: A finite number is needed here, not nan."),
        ("table.width", 1e300, "table.width: This must be at most 2000"),
        ("table.width", 10**400, "table.width: A number is needed here"),
        ("rules.coherancy", 4, "rules.coherancy: Unknown key “coherancy”. Did you mean “coherency”?"),
        ("rules.speeds.foot.raod", 4, "rules.speeds.foot.raod: Unknown key “raod”. Did you mean “road”?"),
        ("rules.coherency", float("inf"), "rules.coherency: A finite number"),
        (
            "rules.action_points",
            "roled",
            "rules.action_points: Unknown value “roled”. Did you mean “rolled”?",
        ),
        ("objectives.0.at", [81, 1], "objectives[1].at: This objective is off the table."),
        ("kinds.fence.like", GONE, "kinds.fence: A new kind needs “like”"),
        ("kinds.fence.like", "hedg", "kinds.fence.like: Unknown kind “hedg”. Did you mean “hedge”?"),
        ("terrain.2.kind", "wood", "terrain[3].kind: Unknown kind “wood”. Did you mean “woods”?"),
        ("terrain.2.id", "forge", "terrain[3].id: The id “forge” is already used."),
        ("terrain.2.points.0", [85, 42], "terrain[3].points: The outline of “copse” crosses itself"),
        ("terrain.3.width", GONE, "terrain[4].points: “road-4” is an area, and needs at least three"),
        ("terrain.3.points", [[20, 0], [30, 0], [30, 20], [10, 20], [25, -1]], "makes a loop"),
        ("terrain.1.points.1", [12, 18], "terrain[2].points: “fence” has no length."),
        ("terrain.1.movement", "impassable", "terrain[2]: “fence” is a line"),
        ("terrain.0.kind", "woods", "terrain[1].openings: Only a building or a wall has openings."),
        ("terrain.0.openings.0.points.1", [36, 10], "terrain[1].openings[1]: This opening does not lie"),
        ("weapons.cannon.rnage", 1, "weapons.cannon.rnage: Unknown key “rnage”. Did you mean “range”?"),
        ("profiles.base", {"base": 25, "armor": 1}, "Unknown key “armor”. Did you mean “armour”?"),
        ("profiles.trooper.weapons.0", "carbin", "profiles.trooper.weapons[1]: Unknown weapon “carbin”."),
        ("profiles.carrier.base.oval", [60, 30], "profiles.carrier.base: A base is a diameter, or one of"),
        ("sides.1.id", "west", "sides[2].id: The id “west” is already used."),
        ("sides.1.zone", [[90, 0], [99, 0], [99, 9]], "sides[2].zone: This deployment zone is off the table"),
        (f"{CARRIER}.id", "chief", "sides[2].units[1].id: The id “chief” is already used."),
        (f"{CARRIER}.id", "marker-1", "sides[2].units[1].id: “marker-1” is reserved"),
        (f"{CARRIER}.id", "patrol:a", "sides[2].units[1].id: “patrol:a” is reserved, or holds a dot"),
        (f"{CARRIER}.at", [50, 40], "sides[2].units[1].at: Only a dummy with no figures"),
        (f"{CHIEF}.figures", [], "sides[1].units[2].figures: A unit needs at least one figure."),
        (f"{CHIEF}.figures", [{"profile": "trooper", "count": 100}] * 41, "sides: A scenario takes at most"),
        (f"{CHIEF}.figures.0.count", 2, "figures[1].count: Several figures cannot share one “at”."),
        (f"{CHIEF}.figures.0.profile", "troper", "figures[1].profile: Unknown profile “troper”. Did you"),
        (f"{CHIEF}.figures.0.at", [4], "sides[1].units[2].figures[1].at[2]: This item is missing."),
        (f"{CHIEF}.figures.0.at", [1, 30], "figures[1].at: The base of chief.1 is not wholly on the table."),
        (f"{CHIEF}.figures.0.at", [11, 30], "figures[1].at: The base of chief.1 overlaps “fence”."),
        (f"{CHIEF}.figures.0.at", [8.1, 22], "figures[1].at: The base of chief.1 overlaps “patrol.1”."),
        (f"{CHIEF}.figures.0.at", [51, 24], "figures[1].at: The base of carrier.1 overlaps “chief.1”."),
        (f"{PATROL}.figures.2.team", GONE, "figures[3]: In a flexible unit with teams, every figure needs"),
        (f"{PATROL}.teams.c", "Rear", "sides[1].units[1].teams.c: No figure is in team “c”."),
    ],
)
def test_a_fault_is_reported_with_file_place_and_cause(opened, tmp_path, place, value, message):
    with pytest.raises(BadInput) as caught:
        opened({place: value})
    first = str(caught.value).splitlines()[0]
    assert first.startswith(f"{tmp_path / 'scenario.json'}: ")
    assert message in first


def test_faults_are_reported_together_up_to_a_screenful(opened):
    with pytest.raises(BadInput) as caught:
        opened({"objectives": [{"at": [-1, -1]}] * 23})
    *shown, last = str(caught.value).splitlines()
    assert (len(shown), last) == (20, "Further problems: 3.")


def test_a_damaged_scenario_is_refused_with_a_place_or_else_starts(tmp_path):
    document, outcomes = ambush(), set()
    for seed in range(400):
        try:
            position = open_scenario(written(mutated(document, Random(seed)), tmp_path))
        except BadInput as error:
            problems = error.problems
        else:
            game, problems = Game.new(ACTION_POINTS, position, seed).resumed()[0], []
            assert game.decision or game.position.result, seed
        assert all(problem.place and problem.cause for problem in problems), seed
        outcomes.add(bool(problems))
    assert outcomes == {True, False}
