"""T14: a route's odds count special rules as the engine does."""

from dataclasses import replace

import pytest

from tests import builders
from tests.analysis.planning.test_planning_under_rules import GAMES, on, table
from tests.analysis.routes.runs import nest, play, skirmish, squad
from tests.builders import block, column, piece, unit
from tests.conformance.outcomes import mean, outcomes
from tests.games.action_points.rules.test_special_rules import POST
from tests.games.alternating import kit
from vtt.analysis.formation import MoveSegment
from vtt.analysis.routes.evaluator import route_evaluator_for
from vtt.engine.orders import Move
from vtt.geometry.points import Pose


def mines(*effects):
    return on("rough", *({"on": "enter", **effect} for effect in effects))


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("action-points", mines({"attack": {"rate": 1, "accuracy": 6}})),
        ("action-points", mines({"slay": 1, "if": {"die": 3}}, {"morale": -1, "if": {"die": 5}})),
        ("action-points", mines({"morale_test": True})),
        ("action-points", on("a", {"on": "move", "slay": "D3", "if": {"die": 2}})),
        ("alternating", mines({"mortal_wounds": "D3", "if": {"die": 5}})),
        ("alternating", mines({"attack": {"shots": 1, "strength": 5, "skill": 4}})),
        ("alternating", on("a", {"on": "enter", "slay": 1, "if": {"die": 6, "terrain": "rough"}})),
    ],
)
def test_harm_on_the_way_is_what_the_engines_dice_come_to(game, rules):
    keys = {"terrain": [block("rough", 12, 5, 20, 15)], "special_rules": rules}
    if game == "action-points":
        trial = builders.start([unit("a", (10, 9), (10, 12)), unit("f", (3, 30))], **keys)
    else:
        trial = kit.start([kit.unit("a", (10, 9), (10, 10.5)), kit.spare("f")], **keys).activate("a")
    paths = {
        name: [base.pose.moved_to((13, base.at[1]))] for name, base in trial.position.standing["a"].items()
    }
    evaluator, found = route_evaluator_for(trial.position, "a"), outcomes(trial.game, Move(paths))
    run = evaluator.run([MoveSegment(paths)])

    def arrived(position, _events):
        return position.steady("a") if game == "action-points" else "a" in position.standing

    assert run.hazards == evaluator.glance(run.segments).hazards == ("it",)
    assert run.losses == pytest.approx(mean(found, lambda position, _: len(position.lost)))
    assert run.arrives == pytest.approx(mean(found, arrived))


def test_a_team_that_is_pinned_short_of_a_minefield_is_spared_it():
    def losses(rules):
        position = skirmish(
            column(10, 40, 4), [nest("g", 60, 43, 180)], [block("rough", 16, 0, 19, 80)], special_rules=rules
        )
        return route_evaluator_for(position, "a", planning=True).shortest([(16, 44.5)])

    clear, mined = losses({}), losses(mines({"slay": 1}))
    assert 0 < clear.arrives < 0.9
    assert mined.losses - clear.losses == pytest.approx(clear.arrives)


def test_a_mine_with_one_use_goes_off_once():
    strips = [block("rough", x, 0, x + 2, 40) for x in (12, 19)]
    position = kit.position(
        [squad("a", 10, 10, 3)], terrain=strips, special_rules=mines({"slay": 1, "uses": 1})
    )
    run = route_evaluator_for(position, "a", planning=True).shortest([(25, 11.5)])
    assert [bool(bound.hazards) for bound in run.bounds][:2] == [True, False]


@pytest.mark.parametrize("game", GAMES)
def test_the_safest_route_goes_round_a_minefield(game):
    keys = {"terrain": [block("rough", 20, 14, 24, 26)], "special_rules": mines({"slay": 1})}
    position = (
        builders.position([unit("a", *column(12, 17, 3))], **keys)
        if game == "action-points"
        else kit.position([squad("a", 12, 18.5, 3)], **keys)
    )
    position = replace(position, setup=replace(position.setup, turns=99))
    evaluator = route_evaluator_for(position, "a", planning=True, watchers=[])
    shortest, safest = evaluator.shortest([(32, 20)]), evaluator.safest((32, 20))
    assert (shortest.losses > 0.99, safest.losses, safest.risky) == (True, 0, False)
    assert (play(position, shortest, 1).losses > 0, play(position, safest, 1)) == (True, (True, 0))


@pytest.mark.parametrize("game", GAMES)
def test_a_watcher_that_must_post_itself_counts_in_a_plan_and_not_yet_in_play(game):
    position = table(game, {"post": POST if game == "action-points" else POST | {"action": {}}}).position
    step = [MoveSegment({"a.1": [Pose(21, 20)]})]
    assert not route_evaluator_for(position, "a").run(step).watchers
    assert route_evaluator_for(position, "a", planning=True).run(step).watchers == ("r",)


def test_a_watcher_whose_own_shot_forbids_the_next_fires_once():
    def volleys(rules):
        position = skirmish(
            column(10, 40, 3),
            [nest("g", 60, 43, 180)],
            rules={"opportunity_fires_per_turn": 0},
            special_rules=rules,
        )
        run = route_evaluator_for(position, "a", planning=True).shortest([(34, 43)])
        return sum(len(bound.watchers) for bound in run.bounds)

    assert (volleys({}), volleys(on("g", {"forbid": "react", "if": {"fired": True}}))) == (3, 1)


def test_a_route_is_priced_at_the_teams_own_speed_and_costs():
    def run_under(*effects):
        rules = on("a", *effects) if effects else {}
        position = skirmish([(10, 40)], None, [piece("hedge", (30, 0), (30, 90))], special_rules=rules)
        run = route_evaluator_for(position, "a", planning=True, watchers=[]).shortest([(50, 40)])
        assert run is None or play(position, run, 0).arrived
        return run and len(run.bounds)

    usual = run_under()
    assert run_under({"setting": "cross_cost", "add": 1}) == usual + 1
    assert run_under({"characteristic": "speed", "multiply": 3}) < usual
    assert run_under({"forbid": "cross"}) is None
