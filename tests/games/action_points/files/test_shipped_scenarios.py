import re
from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest
import shapely

from tests.files.samples import parts
from vtt.engine.game import Game
from vtt.engine.orders import Default, Move, React
from vtt.files.documents.reading import read_document
from vtt.files.scenarios.opening import open_scenario, shipped_scenarios
from vtt.games.action_points.rules.movement.crossing import Cross
from vtt.games.action_points.rules.movement.gates import Gate
from vtt.games.action_points.rules.ruleset import ACTION_POINTS
from vtt.geometry.packing import pack
from vtt.geometry.points import Pose, between, step

NAMES = ["first-patrol", "village", "meeting", "breakout", "strongpoint"]
every_scenario = pytest.mark.parametrize("name", NAMES)


@cache
def opening(name):
    return open_scenario(shipped_scenarios()[name])


def deployed(position, *cards, **dice):
    game = Game.new(ACTION_POINTS, position, 1).forcing(dice, cards).resumed()[0]
    while game.decision.kind == "deployment":
        game = game.apply(Default())[0]
    return game


def alone(name, unit, poses):
    """The unit about to act, with one enemy figure in a corner so that the game goes on."""
    position = opening(name)
    enemy = next(
        reversed([f for f in position.figures if not position.unit_of(position.figures[f].team).dummy])
    )
    poses = {**poses, enemy: Pose(position.setup.table.width - 2, position.setup.table.height - 2)}
    lost = tuple(figure for figure in position.figures if figure not in poses)
    return deployed(replace(position, poses=poses, lost=lost), unit, pa=[6], morale=[10])


def test_they_are_listed_easiest_first():
    assert list(shipped_scenarios())[:5] == NAMES
    assert [opening(name).setup.teaching for name in NAMES] == [True, *[False] * 4]


@every_scenario
def test_everything_is_named_in_both_languages_and_labels_are_short(name):
    position = opening(name)
    setup, figures = position.setup, position.figures.values()
    labels = [unit.name for unit in position.units.values()]
    labels += [team.name for team in position.teams.values() if team.id != team.unit]
    named = [*setup.sides, *setup.objectives, *(figure.profile for figure in figures)]
    named += [weapon for figure in figures for weapon in figure.profile.weapons]
    texts = [setup.title, setup.place, setup.briefing, *labels, *(thing.name for thing in named)]
    assert [text for text in texts if text != "?" and set(text) != {"en", "fr"}] == []
    assert [wording for label in labels for wording in label.values() if len(wording) > 14] == []
    assert all(60 <= len(wording.split()) <= 95 for wording in setup.briefing.values())


@every_scenario
def test_french_punctuation_cannot_start_a_line(name):
    french = [text for keys, text in parts(read_document(shipped_scenarios()[name])) if keys[-1] == "fr"]
    assert french
    assert [text for text in french if re.search("[^\xa0][:;?!]", text)] == []


@every_scenario
def test_default_deployment_places_everyone_and_hides_only_a_defence(name):
    position = deployed(opening(name)).position
    assert position.poses.keys() == {n for n, f in position.figures.items() if not position.held_back(f.unit)}
    defence = position.teams_of("german") if name not in ("first-patrol", "meeting") else ()
    assert set(position.under.values()) == set(defence)


@every_scenario
def test_no_gap_between_obstacles_is_too_tight_for_a_base(name):
    obstacles = [piece for piece in opening(name).setup.table.pieces if piece.is_obstacle]
    gaps = {(a.id, b.id): a.outline.distance(b.outline) for a, b in combinations(obstacles, 2)}
    assert {pair: gap for pair, gap in gaps.items() if gap < 4} == {}


@pytest.mark.parametrize(("name", "unit"), list(zip(NAMES, ["patrol", *["second"] * 4], strict=True)))
def test_the_largest_squad_can_go_in_by_every_door(name, unit):
    position = opening(name)
    buildings = [piece for piece in position.setup.table.pieces if piece.traits.movement == "walled"]
    doors = [Gate(piece, door) for piece in buildings for door in piece.openings if door.kind == "door"]
    assert {door.piece.id for door in doors} == {piece.id for piece in buildings} != set()
    for door in doors:
        middle = between(*door.opening.points, 0.5)
        doorstep = position.setup.probe(step(middle, door.heading(middle, False), 1.4))

        def outside(figure, spot, doorstep=doorstep):
            return position.movement_terrain(figure).solids.passes(doorstep, spot.at)

        places = pack(dict.fromkeys(position.survivors[unit], doorstep), outside, search=10, link=5, gap=0.2)
        game = alone(name, unit, {figure: place.pose for figure, place in places.items()})
        squad = game.apply(Cross(door.piece.id))[0].position.standing[unit].values()
        assert all(shapely.contains_xy(door.piece.shape, *base.at) for base in squad), door


def test_the_scouts_reach_the_cottage_in_one_activation_under_the_sentries_fire():
    game = deployed(opening("first-patrol"), "scouts", morale=[10])
    dash = Move({"scouts.1": [[32, 9.4]], "scouts.2": [[33.1, 12.4]], "scouts.3": [[32, 15.4]]})
    watchers = set()
    for order in (Cross("hedge"), dash, Cross("thatched-cottage")):
        game = game.apply(order)[0]
        if game.decision.kind == "reaction":
            watchers.update(game.decision.units)
            game = game.apply(React([]))[0]
    cottage = game.position.setup.table.piece["thatched-cottage"].shape
    assert "sentries" in watchers
    assert shapely.contains_xy(cottage, *game.position.centre("scouts"))


@pytest.mark.parametrize("way", [[(48, 36), (72, 36)], [(53, 10.1), (61, 7.9)], [(59, 64.1), (67, 61.9)]])
def test_the_vehicle_crosses_the_stream_at_the_bridge_and_the_fords_only(way):
    (x, y), (to_x, to_y) = way
    facing = 0 if y == to_y else 345
    game = alone("meeting", "priest", {"priest.1": Pose(x, y, facing)})
    assert game.check(Move({"priest.1": [[to_x, to_y]]})) is None
    assert game.check(Move({"priest.1": [[to_x, to_y + 6]]})).code == "through-terrain"


def test_something_can_hurt_the_vehicle():
    figures = opening("meeting").figures
    assert 0 < figures["priest.1"].profile.armour <= figures["hunters.1"].profile.weapons[0].penetration
