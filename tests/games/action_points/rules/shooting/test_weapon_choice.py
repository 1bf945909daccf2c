"""B21: limited weapons and the choice of weapon; and the shelf's snipers and grenades."""

import pytest

from tests.builders import block, bystander, column, figure, shelf, start, unit
from vtt.engine.orders import Shoot
from vtt.games.action_points.analysis.odds import combat_odds
from vtt.games.action_points.rules.melee.assault import Assault

KIT = {
    "weapons": {"rocket": {"range": 40, "rate": 2, "accuracy": 9, "penetration": 4, "uses": 1}},
    "profiles": {"hunter": {"base": 25, "weapons": ["rifle", "rocket"]}, "hull": {"base": 50, "armour": 2}},
}
FOES = [unit("men", (40, 40), profile="civilian"), unit("tank", (40, 55), profile="hull")]


def hunt():
    return start([unit("a", (20, 45), profile="hunter")], FOES, dice={"accuracy": [10] * 9}, **KIT)


def dice_of(report):
    return sum(len(roll["dice"]) for roll in report.rolls("accuracy"))


def test_a_limited_weapon_is_kept_for_what_nothing_else_can_hurt_and_is_then_gone():
    game = hunt()
    assert [dice_of(game.do(Shoot(target))) for target in ("men", "tank")] == [1, 2]
    game.reload()
    assert game.refusal(Shoot("men", {"a.1": "rocket"})) == "B21 weapon-used-up"


def test_the_player_may_choose_it_or_keep_it():
    assert dice_of(hunt().do(Shoot("men", {"a.1": "rocket"}))) == 2
    assert dice_of(hunt().do(Shoot("tank", {"a.1": "rifle"}))) == 1


@pytest.mark.parametrize(
    ("weapons", "why"),
    [({"a.1": "mg"}, "B21 weapon-not-carried"), ({"men.1": "rifle"}, "T11 not-its-figure")],
)
def test_a_choice_that_cannot_be_is_refused(weapons, why):
    assert hunt().refusal(Shoot("men", weapons)) == why


def test_a_sniper_stays_hidden_and_picks_off_the_specialist():
    sniper = unit("eye", (20, 40), camouflaged=True, special_rules=["sniper"])
    squad = unit("squad", (60, 40), figure((60, 44), "gunner"), (60, 48))
    dice = {"accuracy": [1], "effect": [1], "morale": [1]}
    game = start(
        [sniper], [squad], [block("rubble", 15, 35, 25, 45)], special_rules=shelf("sniper"), dice=dice
    )
    game.do(Shoot("squad"))
    assert game.position.lost == ("squad.2",)
    assert game.hidden("eye")


def storm(rules, **keys):
    red = [unit("post", *column(32, 40, 2), profile="civilian"), bystander()]
    return start(
        [unit("a", *column(20, 40, 2), special_rules=rules)], red, special_rules=shelf(*rules), **keys
    )


def test_the_odds_of_an_assault_count_its_grenades():
    odds = [combat_odds(storm(rules).position, "a", "post") for rules in ([], ["assault-grenades"])]
    wins, tries = 0, 400
    for seed in range(tries):
        game = storm(["assault-grenades"], seed=seed)
        report = game.do(Assault("post"))
        beaten = [values["unit"] for values in report.all("beaten")]
        wins += bool(game.alive("a")) and "a" not in beaten
    assert odds[1] > odds[0] + 0.08
    assert wins / tries == pytest.approx(odds[1], abs=0.07)
