"""The exposure and the odds of a run."""

from dataclasses import replace

import pytest

from tests import builders
from tests.analysis.routes.runs import SCENES, STREET, compare, nest, rifles, skirmish, squad
from tests.builders import block, column, dummy, piece
from tests.games.alternating import kit
from vtt.analysis.formation import MoveSegment
from vtt.analysis.routes.evaluator import route_evaluator_for
from vtt.engine.orders import Move
from vtt.games.alternating.rules.shooting.alert import chances

# Four dice that hit on 1-6. Each hit kills on 1-2, and shakes on 3-5. Both teams have a morale of 6.
NO_LOSS, UNTOUCHED = (1 - 0.6 * 0.2) ** 4, (1 - 0.6 * 0.5) ** 4
STOPS_ONE = 0.6 * (1 - NO_LOSS + (NO_LOSS - UNTOUCHED) * 0.4)


def shifted(position, dx, dy=0, teams=("a",)):
    figures = {name: base.pose for team in teams for name, base in position.standing[team].items()}
    return [
        MoveSegment({name: [pose.moved_to((pose.x + dx, pose.y + dy))] for name, pose in figures.items()})
    ]


def planned(position, dx, **keys):
    return route_evaluator_for(position, "a", planning=True, **keys).run(shifted(position, dx))


def watched(run):
    return [bound.watchers for bound in run.bounds]


@pytest.mark.parametrize(
    "scene", ["a street", "a hedge, then a climb", "deadly house rules", "alert", "a tank, before two guns"]
)
def test_the_odds_are_what_the_engine_gives(scene):
    for odds, mean, limit in compare(scene, 40):
        assert odds == pytest.approx(mean, abs=limit)


def test_a_lone_figure_has_the_odds_worked_out_by_hand():
    run = planned(skirmish([(20, 40)], [nest("g", 60, 40, 180)]), 30)
    assert [bound.stopped for bound in run.bounds] == pytest.approx([STOPS_ONE] * 3)
    assert run.arrives == pytest.approx((1 - STOPS_ONE) ** 3)
    assert run.losses == pytest.approx(0.6 * (1 - NO_LOSS) * sum((1 - STOPS_ONE) ** n for n in range(3)))


def test_a_team_that_is_pinned_is_still_fired_at_by_the_other_watchers():
    run = planned(skirmish([(20, 40)], [nest("g", 60, 40, 180), nest("h", 20, 10, 90)]), 10)
    assert run.losses == pytest.approx(1 - (1 - 0.6 * (1 - NO_LOSS)) ** 2)


def test_leaders_range_and_cover_all_count():
    def stopped(red=(), terrain=(), x=60):
        return planned(skirmish([(20, 40)], [nest("g", x, 40, 180), *red], terrain), 4).bounds[0].stopped

    leader = builders.unit("herr", (70, 50), profile="civilian", leader={"aptitude": 2})
    assert stopped([leader]) == pytest.approx(STOPS_ONE * 0.8 / 0.6)
    assert stopped(terrain=[block("rubble", 10, 30, 30, 50)]) < stopped(x=100) < STOPS_ONE


def test_a_limit_on_tries_is_renewed_each_turn():
    position, goal = SCENES["one try a turn, over two turns"]()
    evaluator = route_evaluator_for(position, "a", planning=True)
    assert watched(evaluator.shortest([goal])) == [("g",), (), (), ("g",), (), ()]
    spent = position.with_team("a", pa=3).with_team("g", tries=1)
    assert watched(route_evaluator_for(spent, "a").run(shifted(spent, 35))) == [(), (), (), ("g",)]


def test_a_hidden_team_draws_no_fire_until_the_pa_after_it_shows():
    position, goal = SCENES["out of hiding"]()
    assert watched(route_evaluator_for(position, "a", planning=True).shortest([goal])) == [(), (), ("g",)]


def test_a_crossing_is_judged_where_it_lands_and_a_climb_may_fail():
    position = skirmish([(18.5, 40)], [nest("g", 60, 40, 180)], [piece("high-wall", (20, 0), (20, 90))])
    run = route_evaluator_for(position, "a", planning=True).shortest([(22, 40)])
    assert [(bound.crossing.piece, bound.watchers) for bound in run.bounds] == [("high-wall", ("g",))]
    assert (run.arrives, run.climbs) == pytest.approx((1 - STOPS_ONE, 0.5))


def test_the_watchers_of_each_pa_are_those_that_the_engine_asks():
    red = [nest("g", 28, 8, 90), rifles("r", 26, 14, 2), nest("far", 100, 40, 180)]
    game = builders.start([rifles("a", 10, 40, 2)], red, STREET)
    evaluator, segments, asked = route_evaluator_for(game.position, "a"), shifted(game.position, 30), []
    game.do(Move(segments[0].paths))
    while game.decision.kind == "reaction":
        asked.append(game.decision.units)
        game.react()
    assert watched(evaluator.run(segments)) == asked
    assert len(set(asked)) > 1
    assert list(map(set, watched(evaluator.glance(segments)))) == list(map(set, asked))


def test_only_the_stretch_across_the_street_is_exposed():
    run = planned(skirmish([(10, 38)], [nest("g", 27.5, 8, 90)], STREET), 30)
    # The gap is 7 wide at 26 from the gun, and the way is at 30.
    assert run.exposed_length == pytest.approx(7 * 30 / 26, abs=0.01)
    assert watched(run) == [(), ("g",), ("g",)]


def test_only_the_watchers_named_are_counted():
    position = skirmish([(20, 40)], [nest("g", 60, 40, 180), nest("h", 20, 10, 90)])
    assert planned(position, 10, watchers=["h"]).watchers == ("h",)


def test_a_marker_is_named_but_never_counted_whatever_is_under_it():
    def run(hidden):
        red = [nest("g", 28, 8, 90), hidden]
        view = skirmish(column(10, 40, 2), red, [*STREET, block("woods", 60, 50, 80, 70)]).known(["blue"])
        return route_evaluator_for(view, "a", planning=True).shortest([(45, 42)])

    gun = run(nest("x", 70, 60, 200, camouflaged=True))
    assert gun == run(dummy("y", (70, 60)))
    assert (tuple(gun.markers), gun.watchers) == (("marker-1",), ("g",))


def test_in_play_only_a_unit_on_alert_fires_and_only_once():
    position = kit.position([squad("a", 10, 10, 3)], [squad("w", 30, 10, 2), squad("x", 30, 20, 2)])
    alert = position.with_status("w", alert=True)
    assert watched(route_evaluator_for(alert, "a").run(shifted(alert, 10))) == [("w",), ()]
    assert [set(teams) for teams in watched(planned(position, 10))] == [{"w", "x"}] * 2


def test_alert_fire_has_the_losses_worked_out_by_hand():
    position = kit.position([squad("a", 10, 10, 3)], [squad("w", 30, 10, 2)])
    # Two shots: hit on 3+, wound on 4+, saved on 4+.
    assert planned(position, 3).losses == pytest.approx(2 * 4 / 6 * 0.5 * 0.5)


def test_morale_takes_its_toll_between_two_moves():
    def losses(leadership):
        profiles = {"trooper": kit.profile("rifle", leadership=leadership)}
        red, wall = [squad("w", 10, 25, 2)], [block("rock", 12, 18, 40, 20)]
        return planned(kit.position([squad("a", 10, 10, 3)], red, wall, profiles=profiles), 11).losses

    assert losses(2) > losses(10) + 0.3


def test_a_watcher_fires_at_only_one_unit_of_a_group():
    position = kit.position([squad("a", 10, 10, 2), squad("b", 10, 14, 2)], [squad("w", 30, 10, 2)])
    position = position.with_status("w", alert=True)
    run = route_evaluator_for(position, "a").run(shifted(position, 3, teams="ab"))
    assert (watched(run), run.losses) == ([("w",)], pytest.approx(1 / 3))


@pytest.mark.parametrize("sight", ["base", "centre"])
def test_the_units_on_alert_are_those_that_the_engine_asks(sight):
    red = [squad(name, x, 25, 2) for name, x in (("w", 2), ("x", 14), ("y", 26), ("z", 50))]
    walls = [piece("high-wall", (0, 18), (13, 18)), piece("high-wall", (15, 18), (60, 18))]
    position = kit.position([squad("a", 10, 10, 3)], red, walls, rules={"sight": sight})
    position = replace(position, status={u: replace(s, alert=u != "a") for u, s in position.status.items()})
    (segment,) = shifted(position, 6)
    tracks = {
        n: position.movement_terrain(n).ground.track([position.poses[n], *path])
        for n, path in segment.paths.items()
    }
    asked = tuple(chance.watcher for chance in chances(position, ["a"], tracks))
    assert route_evaluator_for(position, "a").run([segment]).watchers == asked == ("x",)
