"""The planner's figures are ones that can happen."""

import pytest

from tests import builders
from tests.analysis.planning.test_planning import danger_at
from tests.builders import column, unit
from tests.games.alternating import kit
from vtt.analysis.routes.evaluator import route_evaluator_for
from vtt.games.action_points.analysis.odds import fire_odds
from vtt.games.action_points.analysis.wayfinding import Wayfinder
from vtt.games.action_points.rules.shooting.volley import aim
from vtt.games.alternating.analysis.odds import expected_losses
from vtt.games.alternating.rules.shooting.alert import shots_on_alert
from vtt.games.alternating.rules.shooting.volley import salvos_of


@pytest.mark.parametrize("look", ["run", "glance"])
def test_a_move_is_exposed_for_no_more_than_its_length(look):
    # One figure has the longest way to the hedge, and another the longest beyond it.
    team = unit("a", (34, 40), (38.5, 43), (38.5, 37), pa=6)
    hedge = builders.piece("hedge", (40, 10), (40, 70))
    view = builders.start([team], [unit("w", (38, 75))], [hedge]).position
    finder = Wayfinder(view, "a")
    segments = finder.onward([], "a.1", (50, 40))
    run = getattr(route_evaluator_for(view, "a"), look)(segments)
    assert run.length == pytest.approx(finder.journey(segments).length)
    assert 0 < run.exposed_length <= finder.journey(segments).length + 1e-9


def test_danger_to_a_lone_figure_is_the_chance_that_any_watcher_kills_it():
    red = [unit(f"r{n}", *column(20 + 3 * n, 14 + 13 * n, 4), morale=8) for n in range(4)]
    position = builders.position([unit("a", (40, 38))], red)
    survives = 1.0
    for team in position.teams_of("red"):
        survives *= 1 - 0.8 * fire_odds(position, aim(position, team, "a"), "a").losses
    assert danger_at(position, (40, 38)) == pytest.approx(1 - survives)


def test_danger_from_fire_on_alert_stops_at_the_units_size():
    red = [kit.unit(f"r{n}", *column(40 + 1.5 * n, 12, 10, 1.2), profile="veteran") for n in range(4)]
    position = kit.position([kit.unit("a", (35, 18))], red)
    for team in position.teams_of("red"):
        position = position.with_status(team, alert=True)
    shots = (shots_on_alert(position, team, "a") for team in position.teams_of("red"))
    salvos = [salvo for own in shots for salvo in salvos_of(position, own, "alert")]
    assert danger_at(position, (35, 18)) == pytest.approx(expected_losses(position, salvos, "a").losses)
    assert danger_at(position, (35, 18)) <= 1
