"""B11."""

import pytest

from tests.builders import block, column, figure, piece, start, unit
from vtt.engine.orders import Remove, Shoot

SCREEN = [piece("high-wall", (30, 25), (30, 60))]


def volley(shooters, targets, terrain=(), ask_all=False, **dice):
    targets = [figure(at, "civilian") if isinstance(at, tuple) else at for at in targets]
    dice = {"accuracy": [1], "effect": [10], "morale": [1], **dice}
    game = start([unit("a", *shooters)], [unit("b", *targets)], terrain, dice=dice, ask_all=ask_all)
    return game, game.do(Shoot("b"))


def test_firing_costs_one_pa_and_the_team_may_move_with_the_others():
    game, _ = volley([(10, 20)], [(30, 20)])
    assert (game.pa("a"), game.at("a.1")) == (2, (10, 20))
    game.advance("a", 5)
    game.do(Shoot("b"))
    assert game.pa("a") == 0


def test_fire_forbids_move_works_both_ways_and_for_one_activation():
    def game():
        red = [unit("b", (30, 20), profile="civilian")]
        keys = {"rules": {"fire_forbids_move": True}, "dice": {"accuracy": [10]}, "cards": "aba"}
        return start([unit("a", (10, 20))], red, **keys)

    fired, moved = game(), game()
    fired.do(Shoot("b"))
    moved.advance("a", 1)
    assert (fired.refusal(fired.shift("a", 1)), fired.refusal(Shoot("b"))) == ("B11 fired-so-stays", None)
    assert moved.refusal(Shoot("b")) == "B11 moved-so-holds"
    moved.end()
    moved.end()
    assert moved.refusal(Shoot("b")) is None


@pytest.mark.parametrize(
    ("shooter", "target", "refusal"),
    [
        (figure((10, 40)), "b", "B11 no-sight"),
        (figure((110, 40)), "b", "B11 out-of-range"),
        (figure((60, 40, 0), "gunner"), "b", "B11 outside-arc"),
        (figure((60, 40), "civilian"), "b", "B11 unarmed"),
        (figure((60, 40)), "a", "B11 not-an-enemy"),
    ],
)
def test_why_a_shot_is_refused(shooter, target, refusal):
    assert start([unit("a", shooter)], [unit("b", (40, 40))], SCREEN).refusal(Shoot(target)) == refusal


def test_the_rate_of_fire_sums_the_figures_with_sight_range_and_arc():
    able = [figure((20, 20)), figure((20, 15), "gunner")]
    unable = [figure((20, 35)), figure((5, 20)), figure((15, 15, 180), "gunner")]
    _, report = volley([*able, *unable], [(70, 20), (70, 23)], SCREEN)
    assert len(report.rolls("accuracy")[0]["dice"]) == 5


@pytest.mark.parametrize(("target", "weapon"), [("civilian", "mg"), ("tank", "cannon")])
def test_a_figure_fires_one_weapon_the_best_that_can_hurt(target, weapon):
    profiles = {"arsenal": {"base": 25, "weapons": ["rifle", "mg", "cannon"]}}
    game = start(
        [unit("a", (10, 20), profile="arsenal")], [unit("b", (30, 20), profile=target)], profiles=profiles
    )
    assert [test["weapon"] for test in game.do(Shoot("b")).rolls("accuracy")[0]["tests"]] == [weapon]


@pytest.mark.parametrize(
    ("length", "ground", "needs"),
    [(30, "yard", 5), (30.01, "yard", 4), (30, "woods", 4), (30, "rubble", 3), (60, "rubble", 2)],
)
def test_long_range_and_cover_add_to_the_die(length, ground, needs):
    def hits(face):
        _, report = volley([(10, 20)], [(10 + length, 20)], [block(ground, 35, 0, 80, 40)], accuracy=[face])
        return len(report.rolls("effect"))

    assert (hits(needs), hits(needs + 1)) == (1, 0)


def test_range_is_per_figure_to_its_nearest_target():
    _, report = volley([(10, 20), (6, 20)], [(43, 20), (39, 20)], accuracy=[5])
    assert (report.needs("accuracy"), report.rolls("effect")[0]["dice"]) == ([5, 4], [10])


@pytest.mark.parametrize(
    ("face", "left", "needs"), [(1, 1, [5]), (2, 1, [5]), (3, 2, [6]), (5, 2, [6]), (6, 2, []), (10, 2, [])]
)
def test_the_effect_of_a_hit(face, left, needs):
    game, report = volley([(10, 20)], column(30, 20, 2), effect=[face])
    assert (len(game.alive("b")), report.needs("morale")) == (left, needs)


@pytest.mark.parametrize(("face", "state"), [(4, "steady"), (5, "pinned"), (10, "pinned")])
def test_one_morale_test_with_one_more_per_figure_just_lost(face, state):
    game, report = volley(column(10, 20, 4), column(30, 20, 5), effect=[1, 2, 3, 4], morale=[face])
    assert (len(report.rolls("morale")), len(game.alive("b")), game.state("b")) == (1, 3, state)
    assert game.force(effect=[3]).do(Shoot("b")).needs("morale") == [6]


def test_the_owner_chooses_the_losses_among_the_figures_seen():
    game, _ = volley([(10, 25)], [(40, 19), (40, 22), (40, 28)], SCREEN, ask_all=True, effect=[1])
    assert (game.decision.side, game.decision.kind) == ("red", "casualties")
    assert game.refusal(Remove(["b.3"])) == game.refusal(Remove(["a.1"])) == "T11 not-a-casualty"
    assert game.refusal(Remove([])) == game.refusal(Remove(["b.1", "b.1"])) == "T11 casualty-count"
    game.do(Remove(["b.1"]))
    assert game.alive("b") == ["b.2", "b.3"]


def test_losses_beyond_the_figures_seen_are_ignored():
    game, report = volley([figure((10, 25), "gunner")], [(40, 22), (40, 28), (40, 32)], SCREEN, effect=[1])
    assert (game.alive("b"), report.needs("morale")) == (["b.2", "b.3"], [5])


def test_a_figure_seen_but_out_of_range_may_be_the_loss():
    game, _ = volley([(10, 20)], [(69, 20), (73, 20)], ask_all=True, effect=[1])
    assert game.refusal(Remove(["b.2"])) is None


@pytest.mark.parametrize(("armour", "hurt"), [(3, True), (4, False)])
def test_a_hit_does_nothing_to_armour_above_its_penetration(armour, hurt):
    keys = {"profiles": {"plated": {"base": 40, "armour": armour}}, "dice": {"accuracy": [1], "effect": [1]}}
    game = start([unit("a", (10, 20), profile="tank")], [unit("b", (30, 20), profile="plated")], **keys)
    report = game.do(Shoot("b"))
    assert (not game.alive("b"), "harmless" in report.kinds, report.rolls("morale")) == (hurt, not hurt, [])


def test_each_loss_falls_on_a_figure_that_its_weapon_can_hurt():
    targets = [figure((40, 20), "tank"), figure((40, 26), "tank"), (40, 31)]
    game, _ = volley([figure((10, 20), "tank"), (10, 25), (10, 28)], targets, ask_all=True, effect=[1])
    assert game.refusal(Remove(["b.1", "b.2"])) == "T11 not-a-casualty"
    game.do(Remove(["b.1", "b.3"]))
    assert game.alive("b") == ["b.2"]
