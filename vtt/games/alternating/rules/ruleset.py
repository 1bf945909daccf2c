"""Warhammer 40,000 with alternating activation: rules A1-A32."""

from vtt.engine.amounts import D6
from vtt.engine.deployment.sequence import Deployment, Placing
from vtt.engine.game import Ruleset
from vtt.engine.orders import Default, Deploy, End, Remove
from vtt.engine.special.occasions import FRAMES
from vtt.games.alternating.rules.actions import ACTIONS
from vtt.games.alternating.rules.d6 import PURPOSES
from vtt.games.alternating.rules.damage.allocation import Allocation, Saving, Wounding
from vtt.games.alternating.rules.damage.attacks import Attack
from vtt.games.alternating.rules.damage.losses import ApplyDamage, BailingOut, BailOut, ChooseCasualties
from vtt.games.alternating.rules.orders import Activate, Pass, ReactAt
from vtt.games.alternating.rules.position import Battle, BattleSetup
from vtt.games.alternating.rules.psychic import Deny
from vtt.games.alternating.rules.referee import AlternatingReferee
from vtt.games.alternating.rules.settings import DEFAULT_RULES
from vtt.games.alternating.rules.special.deeds import DEEDS
from vtt.games.alternating.rules.turn.acting import Acting, Idling
from vtt.games.alternating.rules.turn.activation import (
    Choosing,
    CompulsoryActions,
    Ending,
    ForcedMelees,
    NextGo,
    Opening,
    Passing,
)
from vtt.games.alternating.rules.turn.sequence import Morale, Mustering, NewTurn, TurnEnd

ALTERNATING = Ruleset(
    id=BattleSetup.game,
    unit="in",
    position=Battle,
    standard_rules=DEFAULT_RULES,
    terrain_traits=("movement", "sight", "cover", "infantry_pass"),
    table_size=(72, 48),
    orders=(Default, Deploy, End, Remove, ReactAt, Activate, Pass, Deny, *ACTIONS.orders),
    actions=ACTIONS,
    frames=(
        *(Mustering, Deployment, Placing, NewTurn, NextGo, ForcedMelees, Morale, TurnEnd),
        *(Choosing, Passing, Opening, Acting, Idling, CompulsoryActions, Ending),
        *(Attack, Allocation, Saving, ChooseCasualties, ApplyDamage, BailOut, BailingOut),
        *(Wounding, *FRAMES),
        *ACTIONS.frames,
    ),
    purposes=dict.fromkeys(PURPOSES, D6),
    cards=lambda _: (),
    deeds=DEEDS,
    opening=lambda position: (Mustering(), Deployment(position.setup.sides[0].id), NewTurn(1)),
    referee=AlternatingReferee(),
)
