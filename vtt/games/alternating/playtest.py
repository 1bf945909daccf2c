"""What the lab counts in the alternating game."""

from collections.abc import Iterator

from vtt.engine.events import Event
from vtt.engine.game import Game
from vtt.engine.orders import Order, React
from vtt.games.alternating.rules.melee.charge import ChargeReaction
from vtt.games.alternating.rules.melee.flight import Flee
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.records import Activation
from vtt.games.alternating.rules.shooting.alert import Reaction
from vtt.games.alternating.rules.turn.groups import SPECIAL_ARRIVALS
from vtt.playtest.scorer import TABLE_RULES, Scorer, Stat
from vtt.wording.language import N_

_RULES = {
    "A1": N_("Turns played"),
    "A2": N_("Rolls for the initiative"),
    "A3": N_("Activations chosen"),
    "A4": N_("Passes, and choices taken back"),
    "A5": N_("Chains of two actions or more"),
    "A6": N_("Chains of three actions"),
    "A7": N_("Charges after shooting"),
    "A8": N_("Powers tried"),
    "A9": N_("Activations of an engaged unit"),
    "A10": N_("Activations forced at the end of a turn"),
    "A11": N_("Times that a unit was overwhelmed"),
    "A12": N_("Ripostes struck"),
    "A13": N_("Alerts, and volleys on alert"),
    "A14": N_("Charges answered by fire or flight"),
    "A15": N_("Tries to flee"),
    "A16": N_("Arrivals from reserve"),
    "A17": N_("Deep strikes and outflanking arrivals"),
    "A18": N_("Units that embarked or disembarked"),
    "A19": N_("Pods activated with their passengers"),
    "A20": N_("Activations with a character"),
    "A21": N_("Activations of a group"),
    "A22": N_("Activations of several units, held to the cap"),
    "A23": N_("Activations of a part of a divided unit"),
    "A24": N_("Coordination orders"),
    "A25": N_("Moves"),
    "A26": N_("Volleys"),
    "A27": N_("Rolls to hit"),
    "A28": N_("Charges declared"),
    "A29": N_("Strikes at a unit"),
    "A30": N_("Powers that worked, were denied or backfired"),
    "A31": N_("Morale tests"),
    "A32": None,
    **TABLE_RULES,
}
_BY_KIND = {
    "turn": "A1",
    "initiative": "A2",
    "passes": "A4",
    "taken-back": "A4",
    "casts": "A8",
    "overwhelmed": "A11",
    "alert": "A13",
    "arrives": "A16",
    "embarks": "A18",
    "disembarks": "A18",
    "coordinates": "A24",
    "advances": "A25",
    "fires": "A26",
    "charges": "A28",
    "strikes": "A29",
    **dict.fromkeys(("manifests", "denied", "perils"), "A30"),
}
_BY_PURPOSE = {"flee": "A15", "hit": "A27", "morale": "A31"}
_BY_LINKS = {2: "A5", 3: "A6"}
_CAUSES = {
    **{cause: cause for cause in ("fire", "melee", "morale", "power")},
    **{"alert": "reaction", "overwatch": "reaction", "perils": "power"},
}
_STATS = {
    "weapons": {
        "range": Stat(N_("Range")),
        "shots": Stat(N_("Shots"), 1),
        "strength": Stat(N_("Strength"), "user"),
        "ap": Stat(N_("Armour penetration"), 0),
        "damage": Stat(N_("Damage"), 1),
    },
    "profiles": {
        "move": Stat(N_("Movement")),
        "ws": Stat(N_("Weapon Skill")),
        "bs": Stat(N_("Ballistic Skill")),
        "strength": Stat(N_("Strength")),
        "toughness": Stat(N_("Toughness")),
        "wounds": Stat(N_("Wounds")),
        "attacks": Stat(N_("Attacks")),
        "leadership": Stat(N_("Leadership")),
        "save": Stat(N_("Armour save")),
        "invulnerable": Stat(N_("Invulnerable save"), 7),
    },
}


class AlternatingScorer(Scorer[Battle]):
    """Counts rules A1-A31 and the table rules, and measures harm in points."""

    own_rules = _RULES
    causes = _CAUSES
    stats = _STATS
    logged_characteristics = ("move",)
    first_side_event = "initiative"
    going_first_note = N_("A side goes first when it wins the initiative on turn 1.")
    cost_note = N_("Everything is counted in points. A unit’s points are shared evenly among its Wounds.")

    def __init__(self, start: Battle) -> None:
        super().__init__(start)
        # How much of the activation's longest chain is counted already.
        self._links = 0

    def worth(self, figure: str) -> float:
        start = self.start
        unit = start.figures[figure].unit
        wounds = sum(map(start.wounds_left, start.survivors[unit]))
        return start.units[unit].points * start.wounds_left(figure) / wounds

    def count_event(self, event: Event, position: Battle) -> None:
        values = event.values
        match event.kind:
            case "strikes":
                self.record_attacker(values["target"], values["unit"])
            case "manifests" if position.units[values["target"]].side != position.units[values["unit"]].side:
                self.record_attacker(values["target"], values["unit"])
            case "disembarks" if values["wrecked"]:
                self.share_attacker(values["unit"], values["transport"])
            case "wounded":
                name = values["figure"]
                self.count_harm(
                    name, self.worth(name) * values["wounds"] / self.start.wounds_left(name), event
                )
        super().count_event(event, position)

    def rules_of_order(self, game: Game[Battle], order: Order) -> Iterator[str]:
        if isinstance(game.question, ChargeReaction):
            if isinstance(order, Flee) or (isinstance(order, React) and order.units):
                yield "A14"
        elif isinstance(game.question, Reaction) and game.question.action != "shoot":
            yield "T8"

    def rules_of_event(self, event: Event, position: Battle) -> Iterator[str]:
        values, activation = event.values, position.activation
        if event.kind in _BY_KIND:
            yield _BY_KIND[event.kind]
        match event.kind:
            case "activated" if activation:
                self._links = 0
                yield "A10" if values["forced"] else "A3"
                yield from _of_activation(position, activation)
            case "charges" if position.deeds(values["unit"]).shot_at:
                yield "A7"
            case "assault" if values["riposte"]:
                yield "A12"
            case "fires" if values["cause"] == "alert":
                yield "A13"
            case "arrives" if values["reserve"] in SPECIAL_ARRIVALS:
                yield "A17"
            case "roll" if values["purpose"] in _BY_PURPOSE:
                yield _BY_PURPOSE[values["purpose"]]
            case "roll" if values["purpose"] == "save" and values["cover"]:
                yield "T7"
        # A charge and its strike are one action.
        chains = [deeds.links for deeds in activation.deeds.values()] if activation else []
        links = max((len(set(chain) - {"strike"}) for chain in chains), default=0)
        yield from (rule for count, rule in _BY_LINKS.items() if self._links < count <= links)
        self._links = max(self._links, links)


def _of_activation(position: Battle, activation: Activation) -> Iterator[str]:
    """The ids of the rules that the make-up of an activation brings into play."""
    core = [position.units[unit] for unit in activation.deeds if unit not in activation.joined]
    held = {
        "A9": activation.in_melee,
        "A19": activation.dropping,
        "A20": activation.joined,
        "A21": len({unit.origin or unit.id for unit in core}) > 1 and not activation.dropping,
        "A22": len(activation.deeds) > 1 and not (activation.dropping or activation.coordinated),
        "A23": any(unit.origin for unit in core),
    }
    return (rule for rule, holds in held.items() if holds)
