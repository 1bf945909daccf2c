"""Warhammer 40,000 with alternating activation: rules A1-A32."""

from vtt.engine.deployment.sequence import Deployment, Placing
from vtt.engine.game import Ruleset
from vtt.engine.orders import Default, Deploy, End, Move, Remove
from vtt.games.alternating.rules import orders
from vtt.games.alternating.rules.amounts import D6
from vtt.games.alternating.rules.d6 import PURPOSES
from vtt.games.alternating.rules.damage.attacks import Attack
from vtt.games.alternating.rules.damage.losses import ApplyDamage, BailingOut, BailOut, ChooseCasualties
from vtt.games.alternating.rules.damage.wounds import Allocation, Saving
from vtt.games.alternating.rules.melee.blows import Blows, Striking
from vtt.games.alternating.rules.melee.charge import (
    Answer,
    ChargeMove,
    ChargeRoll,
    ChargesMade,
    Declaring,
    Impact,
    Overwatch,
)
from vtt.games.alternating.rules.melee.fight import Fighting, Melee
from vtt.games.alternating.rules.melee.flight import Escape, Fleeing, Flight, Stragglers
from vtt.games.alternating.rules.melee.pile_in import Closing, Consolidation, PileIn
from vtt.games.alternating.rules.movement.moving import Advance, Sprinting
from vtt.games.alternating.rules.movement.reserves import Arriving
from vtt.games.alternating.rules.movement.transports import Disembarking, Embarking
from vtt.games.alternating.rules.position import Battle, BattleSetup
from vtt.games.alternating.rules.psychic import Casting, Denial, Denying, Manifesting, Perils
from vtt.games.alternating.rules.referee import AlternatingReferee
from vtt.games.alternating.rules.settings import DEFAULT_RULES
from vtt.games.alternating.rules.shooting.alert import Gauntlet, GoingOnAlert, Provocation, Reaction
from vtt.games.alternating.rules.shooting.order import Shooting
from vtt.games.alternating.rules.turn.acting import Acting, Idling
from vtt.games.alternating.rules.turn.activation import (
    Choosing,
    Ending,
    ForcedMelees,
    LooseEnds,
    NextGo,
    Opening,
    Passing,
)
from vtt.games.alternating.rules.turn.coordination import Coordinating
from vtt.games.alternating.rules.turn.sequence import Morale, Mustering, NewTurn, TurnEnd

ALTERNATING = Ruleset(
    id=BattleSetup.game,
    unit="in",
    position=Battle,
    standard_rules=DEFAULT_RULES,
    terrain_traits=("movement", "sight", "cover", "infantry_pass"),
    table_size=(72, 48),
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
        *(Shooting, Attack, Allocation, Saving, ChooseCasualties, ApplyDamage, BailOut, BailingOut),
        *(Declaring, Answer, Overwatch, ChargeRoll, ChargeMove, Impact, ChargesMade, Closing),
        *(Fighting, Melee, PileIn, Consolidation, Striking, Blows, Fleeing, Flight, Escape, Stragglers),
        *(Casting, Denial, Denying, Manifesting, Perils),
    ),
    purposes=dict.fromkeys(PURPOSES, D6),
    cards=lambda _: (),
    opening=lambda position: (Mustering(), Deployment(position.setup.sides[0].id), NewTurn(1)),
    referee=AlternatingReferee(),
)
