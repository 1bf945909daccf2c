import random
from dataclasses import replace

from benchmarks.tables import reference_table
from vtt.engine.figure_index import FigureIndex
from vtt.engine.game import Game
from vtt.games.alternating.rules.orders import Activate
from vtt.games.alternating.rules.ruleset import ALTERNATING
from vtt.geometry.bases import Footprint, distance
from vtt.geometry.points import Pose
from vtt.session.commands import Begin, GiveOrder, Undo
from vtt.session.session import Session


def test_a_lineup_that_is_handed_on_is_the_one_that_would_be_worked_out_afresh():
    rng, position = random.Random(3), reference_table()
    for turn in range(30):
        assert position.footprints
        moved = rng.sample(list(position.figures), 4)
        position = position.placed({name: Pose(rng.uniform(0, 72), rng.uniform(0, 48)) for name in moved})
        if turn % 5 == 0:
            gone = {name: pose for name, pose in position.poses.items() if name != moved[0]}
            position = replace(position, poses=gone, lost=(moved[0],))
            assert moved[0] not in position.survivors[position.figures[moved[0]].unit]
        fresh = FigureIndex(position.figures, position.poses)
        assert list(position.footprints.items()) == list(fresh.footprints.items())
        assert list(position.standing.items()) == list(fresh.standing.items())
        assert position.figure_index.boxes == fresh.boxes


def test_a_lineup_that_figures_join_is_the_one_that_would_be_worked_out_afresh():
    whole = reference_table()
    names = random.Random(5).sample(list(whole.poses), 40)
    position = replace(whole, poses={name: pose for name, pose in whole.poses.items() if name not in names})
    for start in range(0, 40, 8):
        assert position.footprints
        position = position.placed({name: whole.poses[name] for name in names[start : start + 8]})
        fresh = FigureIndex(position.figures, position.poses)
        assert list(position.footprints.items()) == list(fresh.footprints.items())
        assert list(position.standing.items()) == list(fresh.standing.items())
        assert position.figure_index.boxes == fresh.boxes


def test_no_figure_within_the_limit_is_left_out_of_those_around():
    rng, position = random.Random(4), reference_table()
    for _ in range(40):
        spot = Footprint.point((rng.uniform(0, 72), rng.uniform(0, 48)))
        near = {name for name, base in position.footprints.items() if distance(spot, base) <= 3}
        around = position.figure_index.around([spot], 3)
        assert near <= set(around)
        assert len(around) < 50


def test_the_journal_keeps_no_workings_for_moments_that_are_past():
    session = Session(Game.new(ALTERNATING, reference_table(), 1))
    session.execute(Begin())
    before = session.game.position
    standing = before.standing
    session.execute(GiveOrder(Activate(session.game.decision.units[:1])))
    assert "standing" not in vars(before)
    session.execute(Undo())
    assert session.game.position.standing == standing
