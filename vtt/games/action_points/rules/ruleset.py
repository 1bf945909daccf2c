"""The card-and-PA skirmish game: rules B1-B18."""

from vtt.engine.fire.casualties import Casualties, Losses
from vtt.engine.game import Ruleset
from vtt.engine.orders import Default, Deploy, End, React, Remove
from vtt.games.action_points.rules.d10 import D10
from vtt.games.action_points.rules.morale import Shaken
from vtt.games.action_points.rules.position import Skirmish, SkirmishSetup
from vtt.games.action_points.rules.referee import ActionPointsReferee
from vtt.games.action_points.rules.settings import DEFAULT_RULES
from vtt.games.action_points.rules.shooting.opportunity import Holding, OpportunityFire, Provocation, Reaction
from vtt.games.action_points.rules.turn.activation import (
    ACTIONS,
    D6,
    Acting,
    Activation,
    ActivationEnd,
)
from vtt.games.action_points.rules.turn.deployment import CovertDeployment, CovertPlacing, DefaultPlacing
from vtt.games.action_points.rules.turn.pile import Draw, NewTurn, deck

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
        *ACTIONS.frames,
    ),
    purposes={"pa": D6, "accuracy": D10, "effect": D10, "morale": D10, "experience": D10, "spot": D10},
    cards=deck,
    opening=lambda position: (CovertDeployment(position.setup.sides[0].id), NewTurn(1)),
    referee=ActionPointsReferee(),
)
