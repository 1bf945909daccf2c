"""The list of the actions that a unit may take."""

from vtt.engine.actions import Actions
from vtt.engine.special.using import UseRule
from vtt.games.alternating.rules.melee.charge import ChargeRule
from vtt.games.alternating.rules.melee.fight import StrikeRule
from vtt.games.alternating.rules.melee.flight import FleeRule
from vtt.games.alternating.rules.movement.climbing import ClimbRule
from vtt.games.alternating.rules.movement.leaving import LeaveRule
from vtt.games.alternating.rules.movement.moving import MoveRule, SprintRule
from vtt.games.alternating.rules.movement.reserves import ArriveRule
from vtt.games.alternating.rules.movement.transports import DisembarkRule, EmbarkRule
from vtt.games.alternating.rules.psychic import CastRule
from vtt.games.alternating.rules.shooting.alert import AlertRule
from vtt.games.alternating.rules.shooting.order import ShootRule
from vtt.games.alternating.rules.special.deeds import DEEDS
from vtt.games.alternating.rules.turn.coordination import CoordinateRule

ACTIONS = Actions(
    [
        MoveRule(),
        ClimbRule(),
        ArriveRule(),
        DisembarkRule(),
        ShootRule(),
        ChargeRule(),
        CastRule(),
        EmbarkRule(),
        SprintRule(),
        StrikeRule(),
        AlertRule(),
        FleeRule(),
        CoordinateRule(),
        LeaveRule(),
        UseRule(DEEDS),
    ]
)
