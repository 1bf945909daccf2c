"""The list of the actions that a team may take. A leader's command is added to it in `turn.activation`."""

from vtt.engine.special.using import UseRule
from vtt.games.action_points.rules.camouflage.hiding import CamouflageRule
from vtt.games.action_points.rules.camouflage.spotting import SpotRule
from vtt.games.action_points.rules.melee.assault import AssaultRule
from vtt.games.action_points.rules.morale import RallyRule
from vtt.games.action_points.rules.movement.arriving import ArriveRule
from vtt.games.action_points.rules.movement.climbing import ClimbRule
from vtt.games.action_points.rules.movement.crossing import CrossRule
from vtt.games.action_points.rules.movement.leaving import LeaveRule
from vtt.games.action_points.rules.movement.moving import MoveRule
from vtt.games.action_points.rules.movement.transports import DisembarkRule, EmbarkRule
from vtt.games.action_points.rules.shooting.order import ShootRule
from vtt.games.action_points.rules.special.deeds import DEEDS

TEAM_ACTIONS = (
    MoveRule(),
    CrossRule(),
    ClimbRule(),
    ShootRule(),
    AssaultRule(),
    SpotRule(),
    CamouflageRule(),
    RallyRule(),
    EmbarkRule(),
    DisembarkRule(),
    ArriveRule(),
    LeaveRule(),
    UseRule(DEEDS),
)
