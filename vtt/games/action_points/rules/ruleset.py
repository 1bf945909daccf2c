"""The card-and-PA skirmish game: rules B1-B22."""

from vtt.engine.amounts import D6
from vtt.engine.fire.casualties import Casualties, Losses
from vtt.engine.game import Ruleset
from vtt.engine.missions.victory import LAST_TURN
from vtt.engine.orders import Default, Deploy, End, React, Remove
from vtt.engine.special.occasions import FRAMES
from vtt.games.action_points.rules.d10 import D10
from vtt.games.action_points.rules.morale import Shaken
from vtt.games.action_points.rules.position import Skirmish, SkirmishSetup
from vtt.games.action_points.rules.referee import ActionPointsReferee
from vtt.games.action_points.rules.settings import DEFAULT_RULES
from vtt.games.action_points.rules.shooting.opportunity import Holding, OpportunityFire, Provocation, Reaction
from vtt.games.action_points.rules.special.deeds import DEEDS
from vtt.games.action_points.rules.special.saves import Slaying
from vtt.games.action_points.rules.turn.activation import ACTIONS, Acting, Activation, ActivationEnd
from vtt.games.action_points.rules.turn.deployment import CovertDeployment, CovertPlacing, DefaultPlacing
from vtt.games.action_points.rules.turn.pile import Draw, NewTurn, TurnEnd, deck

_TESTS = ("accuracy", "effect", "morale", "experience", "spot", "save", "special", "scatter")

ACTION_POINTS = Ruleset(
    id=SkirmishSetup.game,
    unit="cm",
    position=Skirmish,
    standard_rules=DEFAULT_RULES,
    terrain_traits=("movement", "sight", "cover"),
    table_size=(120, 80),
    orders=(Default, Deploy, End, React, Remove, *ACTIONS.orders),
    actions=ACTIONS,
    frames=(
        *(CovertDeployment, DefaultPlacing, CovertPlacing),
        *(NewTurn, Draw, Activation, Acting, ActivationEnd),
        *(Provocation, Reaction, Holding, OpportunityFire, Casualties, Losses, Shaken),
        *(TurnEnd, Slaying, *FRAMES),
        *ACTIONS.frames,
    ),
    purposes={"pa": D6, **dict.fromkeys(_TESTS, D10), "amount": D6, LAST_TURN: D6},
    cards=deck,
    deeds=DEEDS,
    opening=lambda position: (CovertDeployment(position.setup.sides[0].id), NewTurn(1)),
    referee=ActionPointsReferee(),
)
