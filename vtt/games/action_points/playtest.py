"""What the lab counts in the action-points game."""

from collections.abc import Iterator

from vtt.engine.events import Event
from vtt.engine.game import Game
from vtt.engine.orders import Order, Shoot
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.shooting.opportunity import Reaction
from vtt.playtest.scorer import TABLE_RULES, Scorer, Stat
from vtt.wording.language import N_

_RULES = {
    "B1": N_("Activations, and volleys of opportunity fire"),
    "B2": N_("Cards drawn"),
    "B3": N_("PA dice set or rolled"),
    "B4": N_("Activations of a unit with several teams"),
    "B5": N_("Units commanded"),
    "B6": N_("Moves"),
    "B7": N_("Crossings"),
    "B8": N_("Tries to climb"),
    "B9": N_("Crossings"),
    "B10": N_("Close combats"),
    "B11": N_("Volleys in a unit’s own activation"),
    "B12": N_("Orders to fire at a marker"),
    "B13": N_("Changes of morale, and tries to rally"),
    "B14": N_("Teams that hid or were revealed"),
    "B15": N_("Spotting tests"),
    "B16": N_("Volleys of opportunity fire"),
    "B17": N_("Tests before opportunity fire"),
    "B18": N_("Moves under a marker"),
    "B19": N_("Teams that got into a transport, or out"),
    "B20": N_("Shots that could scatter"),
    "B21": N_("Volleys by a team with a limited weapon, or a chosen one"),
    "B22": N_("Hidden pieces and dummies found"),
    **TABLE_RULES,
}
_BY_KIND = {
    "end-of-turn-card": "B2",
    "activated": "B3",
    "commands": "B5",
    "marches": "B6",
    "combat": "B10",
    "state": "B13",
    "camouflaged": "B14",
    "revealed": "B14",
    "spots": "B15",
    "embarks": "B19",
    "disembarks": "B19",
    "lands": "B20",
    "terrain-found": "B22",
}
_BY_REASON = {"climb": "B8", "rally": "B13", "opportunity": "B17"}
_CAUSES = {"fire": "fire", "reaction": "reaction", "combat": "melee", "morale": "morale", "fled": "morale"}
_CAUSE_NAMES = {**Scorer.cause_names, "reaction": N_("Opportunity fire")}
_STATS = {
    "weapons": {
        "range": Stat(N_("Range")),
        "rate": Stat(N_("Rate of fire")),
        "accuracy": Stat(N_("Accuracy")),
        "penetration": Stat(N_("Penetration"), 0),
        "uses": Stat(N_("Uses"), 0),
    },
    "profiles": {"armour": Stat(N_("Armour"), 0)},
}


class ActionPointsScorer(Scorer[Skirmish]):
    """Counts rules B1-B22 and the table rules, and measures harm in figures."""

    own_rules = _RULES
    causes = _CAUSES
    stats = _STATS
    cause_names = _CAUSE_NAMES
    logged_characteristics = ("pa", "speed", "morale", "experience")
    first_side_event = "card"
    going_first_note = N_("A side goes first when the first card of turn 1 is one of its own.")
    cost_note = N_(
        "This game has no points, so everything is counted in figures, and a vehicle is one figure."
    )

    def worth(self, figure: str) -> float:
        return 1

    def count_event(self, event: Event, position: Skirmish) -> None:
        if event.kind == "combat":
            self.record_attacker(event.values["target"], event.values["unit"])
            self.record_attacker(event.values["unit"], event.values["target"])
        if event.kind == "disembarks" and event.values["wrecked"]:
            self.share_attacker(event.values["unit"], event.values["transport"])
        super().count_event(event, position)

    def rules_of_order(self, game: Game[Skirmish], order: Order) -> Iterator[str]:
        if isinstance(order, Shoot) and order.target in game.position.markers:
            yield "B12"
        if isinstance(order, Shoot) and order.weapons:
            yield "B21"
        if isinstance(game.question, Reaction) and game.question.action != "fire":
            yield "T8"

    def rules_of_event(self, event: Event, position: Skirmish) -> Iterator[str]:
        values = event.values
        if event.kind in _BY_KIND:
            yield _BY_KIND[event.kind]
        match event.kind:
            case "card" | "commanded":
                yield "B1"
                if event.kind == "card":
                    yield "B2"
                if len(position.teams_in(values["unit"])) > 1:
                    yield "B4"
            case "crosses" if values["rule"] != "B8":
                yield values["rule"]
            case "fires":
                yield from ["B1", "B16"] if values["cause"] == "reaction" else ["B11"]
                figures = position.standing.get(values["unit"], ())
                if any(position.figures[name].profile.has_limited_weapons for name in figures):
                    yield "B21"
                if values["cover"] != "none":
                    yield "T7"
            case "roll" if values.get("reason") in _BY_REASON:
                yield _BY_REASON[values["reason"]]
            case "marches" if position.hidden(values["unit"]):
                yield "B18"
            case "falls-back" if values["blocked"]:
                yield "T12"
