"""The odds of the rule editor's sample attack."""

import shapely

from vtt.analysis.sample_attack import Outcome, Sample, SampleAttack
from vtt.engine.special.pieces import with_pieces
from vtt.engine.terrain import Piece, TerrainKind
from vtt.games.action_points.analysis.odds import FireOdds, combat_odds, fire_odds
from vtt.games.action_points.rules.melee.close_combat import combat_test
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.shooting.volley import aim

_COVER = TerrainKind("area", "crater", cover="light")


class ActionPointsSampleAttack(SampleAttack[Skirmish]):
    """B10, B11: a volley or a close combat."""

    circumstances = ("cover", "far")

    def readied(self, position: Skirmish, team: str) -> Skirmish:
        return position.with_team(team, marker=None, state="steady", fired=False, moved=False)

    def shooting(self, position: Skirmish, sample: Sample) -> dict[Outcome, float]:
        if "cover" in sample.circumstances:
            bases = [base.outline() for base in position.standing[sample.target].values()]
            corners = shapely.box(*shapely.union_all(bases).bounds).exterior.coords[:-1]
            ground = Piece(":cover", ":cover", _COVER, tuple((x, y) for x, y in corners))
            position = with_pieces(position, [ground])
        volley = aim(position, sample.attacker, sample.target, reaction=sample.manner == "reaction")
        odds = fire_odds(position, volley, sample.target) if volley else FireOdds(0, 0, 0, 0)
        return {"dice": odds.dice, "hits": odds.hits, "losses": odds.losses, "shaken": odds.drops}

    def melee(self, position: Skirmish, sample: Sample) -> dict[Outcome, float]:
        attacker, target = sample.attacker, sample.target
        test = combat_test(position, attacker, target)
        return {
            "dice": test.dice,
            "hits": test.expected_passes,
            "wins": combat_odds(position, attacker, target),
        }
