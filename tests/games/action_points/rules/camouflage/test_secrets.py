"""B14: two games that differ only under a marker look the same to the opponent."""

import pytest

from tests.builders import block, bystander, column, dummy, flexible, start, unit
from vtt.engine.orders import Default, Move, Shoot
from vtt.games.action_points.rules.camouflage.spotting import Spot
from vtt.games.action_points.rules.melee.assault import Assault
from vtt.games.action_points.rules.turn.activation import ACTIONS, Command

WOODS = [block("woods", 40, 0, 80, 40)]
UNDER = [
    unit("snipers", (50, 20), camouflaged=True, experience="veteran"),
    unit("squad", *column(50, 17, 3), camouflaged=True, morale=2),
    unit("panzer", (50, 20, 90), profile="tank", camouflaged=True, kill_points=5),
    unit("chief", (50, 20), camouflaged=True, leader={"aptitude": 3}),
]


def blues_story(under, rules):
    red = [under, unit("w", (60, 20))]
    dice = {"morale": [10], "spot": [10], "accuracy": [1], "effect": [10], "pa": [6]}
    game = start(
        [unit("a", (10, 20), pa=6)], red, WOODS, dice=dice, cards=["a", under["id"], "w"], rules=rules
    )
    names = ["marker-1", "snipers", "squad", "panzer", "chief", "decoy", "nobody"]
    probes = [order(name) for order in (Shoot, Spot, Assault) for name in names]
    probes += [Move({"a.1": [(50, 20)]}), *(Command(name, 1) for name in names)]
    story = [game.refusal(probe) for probe in probes]
    story += [
        (o.action, repr(o.refusal), o.orders)
        for o in ACTIONS.offers(game.position.known(["blue"]), "a").values()
    ]
    for order in (Move({"a.1": [(15, 20)]}), Shoot("w"), Shoot("marker-1")):
        game.do(order)
        story.append((game.decision.side, game.decision.kind, game.position.known(["blue"])))
        if game.decision.kind == "reaction":
            game.react(*game.decision.units)
    game.end()
    story.append(game.position.known(["blue"]))
    game.advance(under["id"], 0, 4)
    game.end()
    return story, game.log.seen_by("blue"), game.position.known(["blue"])


@pytest.mark.parametrize("rules", [{}, {"action_points": "rolled", "sight": "base"}])
@pytest.mark.parametrize("under", UNDER, ids=lambda under: under["id"])
def test_any_team_looks_like_a_dummy(under, rules):
    assert blues_story(under, rules) == blues_story(dummy("decoy", (50, 20)), rules)


def test_a_hidden_units_card_shows_only_its_marker():
    game = start([UNDER[1]], terrain=WOODS)
    assert game.log.seen_by("red").one("card") == {"side": "blue", "markers": ["marker-1"]}
    view = game.position.known(["red"])
    assert view.active == ("marker-1",)
    assert "squad" not in repr(view)


@pytest.mark.parametrize(("face", "needs"), [(6, 6), (7, 9), (10, 6)])
def test_a_hidden_leader_shows_in_the_opponents_log_only_when_he_turns_a_result(face, needs):
    dice = {"accuracy": [1], "effect": [3], "morale": [face]}
    report = start([unit("a", (10, 20))], [UNDER[3], unit("w", (60, 20))], WOODS, dice=dice).do(Shoot("w"))
    assert (report.seen_by("blue").needs("morale"), report.seen_by("red").needs("morale")) == ([needs], [9])


def test_one_sides_secret_rolls_change_no_die_of_the_other():
    def blues_rolls(under):
        blue = [unit("a", (10, 20)), unit("scout", (10, 30), camouflaged=True, pa=20)]
        game = start(blue, [under, bystander()], WOODS, cards=["a", "scout"], rules={"always_passes": 0})
        game.advance("a", 5)
        game.react(under["id"])
        game.end()
        return [game.do(Spot("marker-2")).rolls() for _ in range(5)]

    assert blues_rolls(UNDER[1] | {"morale": 0}) == blues_rolls(dummy("decoy", (50, 20)))


def test_a_hidden_unit_that_loses_a_figure_for_want_of_room_stays_unnamed():
    keys = {"zone": [[0, 0], [1, 0], [1, 1], [0, 1]]}
    game = start([unit("squad", (50, 20), None, camouflaged=True)], terrain=WOODS, blue_keys=keys)
    game.do(Default())
    assert (game.alive("squad"), game.hidden("squad")) == (["squad.1"], True)
    assert "squad" not in repr(game.log.seen_by("red"))


def test_a_lost_team_does_not_give_away_the_card_of_its_hidden_comrades():
    red = [flexible("squad", {"x": [(20, 20)], "y": [(50, 20)]}, camouflaged=True), bystander()]
    dice = {"spot": [1], "accuracy": [1], "effect": [1]}
    game = start([unit("a", (10, 20))], red, WOODS, dice=dice, cards=["a", "squad"])
    game.do(Shoot("marker-1"))
    game.react()
    assert (game.alive("squad:x"), len(game.position.known(["blue"]).cards_left)) == ([], 2)
    game.end()
    assert game.position.known(["blue"]).active == ("marker-2",)
