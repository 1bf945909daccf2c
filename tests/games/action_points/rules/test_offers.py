"""The window's buttons. That every offered order is accepted is checked by the conformance suite."""

from tests.builders import block, dummy, opening, piece, start, unit
from vtt.games.action_points.rules.turn.activation import ACTIONS


def offered(game):
    """For each action, its targets, or else the rule that greys it."""
    found = ACTIONS.offers(game.position.known(["blue"]), game.decision.units[0])
    return {
        offer.action: offer.refusal.rule if offer.refusal else list(offer.orders) for offer in found.values()
    }


def crowded(**keys):
    terrain = [
        piece("hedge", (0, 21.5), (19, 21.5)),
        block("building", 20, 0, 40, 21, openings=[opening((20, 17), (20, 21))]),
    ]
    blue = [unit("a", (18.5, 20), leader={}, **keys), unit("friend", (5, 10)), unit("distant", (5, 80))]
    return start(blue, [unit("near", (10, 10)), unit("far", (115, 85)), dummy("d", (18, 40))], terrain)


def test_each_action_lists_its_legal_targets():
    assert offered(crowded()) == {
        "move": [],
        "enter": ["building"],
        "climb": ["hedge"],
        "shoot": ["near", "marker-1"],
        "assault": ["near"],
        "spot": ["marker-1"],
        "hide": ["a"],
        "rally": "B13",
        "command": ["friend"],
        "embark": "B19",
        "storeys": "T13",
        "disembark": "B19",
        "arrive": "T15",
        "exit": "T15",
    }


def test_a_pinned_team_is_offered_only_the_rally():
    found = offered(crowded(state="pinned"))
    assert (found.pop("rally"), found.pop("command"), set(found.values())) == (
        ["a"],
        "B5",
        {"B13", "B19", "T13", "T15"},
    )


def test_with_no_pa_each_button_names_the_rule_that_the_order_would_be_refused_under():
    game = crowded(pa=1)
    game.advance("a", -0.1)
    game.react()
    found = offered(game)
    assert (found.pop("move"), found.pop("rally"), set(found.values())) == (
        "B6",
        "B13",
        {"B3", "B19", "T13", "T15"},
    )
