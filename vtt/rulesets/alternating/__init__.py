"""Warhammer 40,000 with alternating activation: rules A1-A32."""

from vtt.engine.deploying import Deployment, Placing
from vtt.engine.game import Ruleset
from vtt.engine.orders import Default, Deploy, End, Move, Remove
from vtt.rulesets.alternating import orders
from vtt.rulesets.alternating.acting import Acting, Idling
from vtt.rulesets.alternating.activation import (
    Choosing,
    Ending,
    ForcedMelees,
    LooseEnds,
    NextGo,
    Opening,
    Passing,
)
from vtt.rulesets.alternating.alert import Gauntlet, GoingOnAlert, Provocation, Reaction
from vtt.rulesets.alternating.amounts import D6
from vtt.rulesets.alternating.attacks import Attack
from vtt.rulesets.alternating.battle import Battle
from vtt.rulesets.alternating.blows import Blows, Striking
from vtt.rulesets.alternating.charge import (
    Answer,
    ChargeMove,
    ChargeRoll,
    ChargesMade,
    Declaring,
    Impact,
    Overwatch,
)
from vtt.rulesets.alternating.coordination import Coordinating
from vtt.rulesets.alternating.d6 import PURPOSES
from vtt.rulesets.alternating.flight import Escape, Fleeing, Flight, Stragglers
from vtt.rulesets.alternating.losses import BailingOut, BailOut, Culling, Falling
from vtt.rulesets.alternating.melee import Fighting, Melee
from vtt.rulesets.alternating.moving import Advance, Sprinting
from vtt.rulesets.alternating.piling import Closing, Consolidation, PileIn
from vtt.rulesets.alternating.psychic import Casting, Denial, Denying, Manifesting, Perils
from vtt.rulesets.alternating.referee import BattleReferee
from vtt.rulesets.alternating.reserves import Arriving
from vtt.rulesets.alternating.shooting import Shooting
from vtt.rulesets.alternating.transports import Disembarking, Embarking
from vtt.rulesets.alternating.turn import Morale, Mustering, NewTurn, TurnEnd
from vtt.rulesets.alternating.wounds import Allocation, Saving

ALTERNATING = Ruleset(
    id="alternating",
    unit="in",
    position=Battle,
    orders=(
        *(Default, Deploy, Move, End, Remove, orders.ReactAt, orders.Activate, orders.Pass, orders.Shoot),
        *(orders.Sprint, orders.Charge, orders.Strike, orders.Alert, orders.Coordinate, orders.Flee),
        *(orders.Cast, orders.Deny, orders.Arrive, orders.Disembark, orders.Embark),
    ),
    frames=(
        *(Mustering, Deployment, Placing, NewTurn, NextGo, ForcedMelees, Morale, TurnEnd),
        *(Choosing, Passing, Opening, Acting, Idling, Coordinating, LooseEnds, Ending),
        *(
            Advance,
            Sprinting,
            Arriving,
            Disembarking,
            Embarking,
            GoingOnAlert,
            Provocation,
            Reaction,
            Gauntlet,
        ),
        *(Shooting, Attack, Allocation, Saving, Culling, Falling, BailOut, BailingOut),
        *(Declaring, Answer, Overwatch, ChargeRoll, ChargeMove, Impact, ChargesMade, Closing),
        *(Fighting, Melee, PileIn, Consolidation, Striking, Blows, Fleeing, Flight, Escape, Stragglers),
        *(Casting, Denial, Denying, Manifesting, Perils),
    ),
    purposes=dict.fromkeys(PURPOSES, D6),
    cards=lambda _: (),
    opening=lambda position: (Mustering(), Deployment(position.setup.sides[0].id), NewTurn(1)),
    referee=BattleReferee(),
)
