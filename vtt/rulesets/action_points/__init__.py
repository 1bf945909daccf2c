"""The card-and-PA skirmish game: rules B1-B18."""

from vtt.engine.casualties import Casualties, Losses
from vtt.engine.game import Ruleset
from vtt.engine.orders import SHARED_ORDERS
from vtt.rulesets.action_points.activation import D6, Acting, Activation, ActivationEnd, Commanding
from vtt.rulesets.action_points.camouflage import Hiding
from vtt.rulesets.action_points.close_combat import Beaten, CloseCombat
from vtt.rulesets.action_points.crossing import Crossing
from vtt.rulesets.action_points.d10 import D10
from vtt.rulesets.action_points.deploying import CovertDeployment, CovertPlacing, DefaultPlacing
from vtt.rulesets.action_points.morale import Rallying, Shaken
from vtt.rulesets.action_points.moving import LaterMove, LegEnd, March
from vtt.rulesets.action_points.opportunity import Gauntlet, Holding, Provocation, Reaction
from vtt.rulesets.action_points.orders import Assault, Camouflage, Command, Cross, Rally, Spot
from vtt.rulesets.action_points.pile import Draw, NewTurn, deck
from vtt.rulesets.action_points.referee import SkirmishReferee
from vtt.rulesets.action_points.shooting import Shooting
from vtt.rulesets.action_points.skirmish import Skirmish
from vtt.rulesets.action_points.spotting import Spotting

ACTION_POINTS = Ruleset(
    id="action-points",
    unit="cm",
    position=Skirmish,
    orders=(*SHARED_ORDERS, Cross, Assault, Spot, Rally, Camouflage, Command),
    frames=(
        *(CovertDeployment, DefaultPlacing, CovertPlacing),
        *(NewTurn, Draw, Activation, Acting, Commanding, ActivationEnd),
        *(March, LegEnd, LaterMove, Crossing, CloseCombat, Beaten, Shooting, Spotting, Hiding, Rallying),
        *(Provocation, Reaction, Holding, Gauntlet, Casualties, Losses, Shaken),
    ),
    purposes={"pa": D6, "accuracy": D10, "effect": D10, "morale": D10, "experience": D10, "spot": D10},
    cards=deck,
    opening=lambda position: (CovertDeployment(position.setup.sides[0].id), NewTurn(1)),
    referee=SkirmishReferee(),
)
