"""Keeping the score of one game from its events: who fell, where and to whom, and which rules came up."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Generic, NamedTuple

import shapely

from vtt.catalogue import game_of, ruleset_of
from vtt.engine.events import Event
from vtt.engine.game import Game
from vtt.engine.missions.victory import LAST_TURN
from vtt.engine.orders import Order
from vtt.engine.steps import P
from vtt.playtest.special_uses import SpecialUses
from vtt.wording.language import N_

CAUSES = {
    "fire": N_("Own-turn fire"),
    "reaction": N_("Reaction fire"),
    "melee": N_("Melee"),
    "morale": N_("Morale"),
    "power": N_("Powers"),
    "special": N_("Special rules"),
    "other": N_("Other causes"),
}
# What is counted for each rule. None is for one that leaves no trace of its own.
TABLE_RULES: Mapping[str, str | None] = {
    "T1": None,
    "T2": N_("Moves"),
    "T3": N_("Moves of several figures together"),
    "T4": N_("Volleys, which all need sight"),
    "T5": N_("Volleys by a unit that has a weapon with an arc"),
    "T6": N_("Stretches of a move over terrain"),
    "T7": N_("Times that cover changed a roll"),
    "T8": N_("Chances to react to a move"),
    "T9": N_("Units or teams deployed"),
    "T10": N_("Times that points were scored"),
    "T11": None,
    "T12": N_("Losses or retreats with no room"),
    "T14": N_("Times that a special rule came into play"),
    "T15": N_("Exits, bonuses, reinforcements and rolls to go on"),
}
_NOBODYS_DOING = ("perils", "no-room", "never-arrived")


class Stat(NamedTuple):
    """A value of a weapon or a profile that the lab can change.

    `default` is what a file means by leaving it out.
    """

    label: str
    default: int | str | None = None


@dataclass
class GameTally:
    """What was counted in one game.

    `first` is the side that went first. `losses` are figures, by side and cause. `dealt` and `taken` are by
    unit, measured as its cost. `fallen` has the side and the place of each loss, and `rules` the uses of each
    rule. `special` has those of each special rule.
    """

    first: str | None = None
    losses: Counter[tuple[str, str]] = field(default_factory=Counter)
    dealt: dict[str, float] = field(default_factory=dict)
    taken: dict[str, float] = field(default_factory=dict)
    fallen: list[tuple[str, float, float]] = field(default_factory=list)
    rules: Counter[str] = field(default_factory=Counter)
    special: Counter[str] = field(default_factory=Counter)


class Scorer(Generic[P]):
    """Fills a tally from the orders and events of one game. Each ruleset has a subclass.

    `own_rules` says what the subclass counts for each rule. An action's rule that it leaves out is counted by
    the orders given. `stats` are the values that the lab can change. `causes` sorts the engine's causes of
    loss into `CAUSES`.

    An event of the kind `first_side_event` names the side that goes first, and `going_first_note` says so in
    words. `cost_note` says what a unit's cost is. T14: an event outside an attack names a rule on one of the
    `logged_characteristics`.
    """

    own_rules: ClassVar[Mapping[str, str | None]]
    causes: ClassVar[Mapping[str, str]]
    cause_names: ClassVar[Mapping[str, str]] = CAUSES
    stats: ClassVar[Mapping[str, Mapping[str, Stat]]]
    first_side_event: ClassVar[str]
    going_first_note: ClassVar[str]
    cost_note: ClassVar[str]
    logged_characteristics: ClassVar[tuple[str, ...]]

    def __init__(self, start: P) -> None:
        self.start = start
        self.tally = GameTally()
        actions = ruleset_of(start).actions.by_name.values()
        self._by_orders: dict[type[Order], str] = {
            action.order: action.rule for action in actions if action.rule not in self.own_rules
        }
        self.rules = {**self.own_rules, **dict.fromkeys(self._by_orders.values(), N_("Orders given"))}
        self._terrain = shapely.STRtree(list(start.setup.table.extent.values()))
        # For each team, the last to attack it.
        self._last_attacker: dict[str, str] = {}
        # For each figure, how much of its worth is counted as harm already.
        self._harm_counted: dict[str, float] = {}
        self._special = SpecialUses(start)
        # For each team, the enemy whose special rule struck it last, if that was anybody's doing.
        self._last_striker: dict[str, str | None] = {}

    def worth(self, figure: str) -> float:
        """A figure's share of its unit's cost."""
        raise NotImplementedError

    def cost(self, unit: str) -> float:
        """What a unit is worth at the start of the game."""
        return sum(map(self.worth, self.start.survivors[unit]))

    def rules_of_order(self, game: Game[P], order: Order) -> Iterator[str]:
        """The ids of the rules that an order brings into play."""
        raise NotImplementedError

    def rules_of_event(self, event: Event, position: P) -> Iterator[str]:
        """The ids of the game's own rules that an event shows in play."""
        raise NotImplementedError

    def count_order(self, game: Game[P], order: Order) -> None:
        """Counts an order. `game` is the one that the order was given in."""
        self.tally.rules.update(self.rules_of_order(game, order))
        if rule := self._by_orders.get(type(order)):
            self.tally.rules[rule] += 1
        # Choosing a casualty is part of the attack.
        if not (game.decision and game.decision.minor):
            self._special.next_occasion()

    def count_event(self, event: Event, position: P) -> None:
        """Counts an event. `position` is the one in which it happened."""
        self.tally.rules.update([*self._table_rules(event, position), *self.rules_of_event(event, position)])
        values = event.values
        if self.start.special_rules:
            self._count_special(event, position)
        if event.kind == self.first_side_event:
            self.tally.first = self.tally.first or values["side"]
        elif event.kind == "fires":
            self.record_attacker(values["target"], values["unit"])
        elif event.kind == "lost":
            for name in values["figures"]:
                self._count_loss(name, event, position)

    def _count_special(self, event: Event, position: P) -> None:
        if fresh := self._special.fresh_in(event):
            self.tally.special.update(fresh)
            self.tally.rules["T14"] += len(fresh)
        if event.kind == "rule-strikes":
            team = event.values["unit"]
            self._last_striker[team] = striker = self._special.striker(event, position)
            if striker:
                self._last_attacker.setdefault(team, striker)

    def record_attacker(self, team: str, attacker: str) -> None:
        """Notes who attacked a team last, and so is credited with its losses."""
        self._last_attacker[team] = attacker

    def share_attacker(self, team: str, other: str) -> None:
        """Credits a team's losses to the last attacker of another, as for a wreck's passengers."""
        if other in self._last_attacker:
            self.record_attacker(team, self._last_attacker[other])

    def count_harm(self, figure: str, amount: float, event: Event) -> None:
        """Counts an amount of harm as taken by the figure's unit, and as dealt by its last attacker."""
        tally, unit = self.tally, self.start.figures[figure].unit
        self._harm_counted[figure] = self._harm_counted.get(figure, 0) + amount
        tally.taken[unit] = tally.taken.get(unit, 0) + amount
        credited = self._last_striker if event.values["cause"] == "special" else self._last_attacker
        attacker = credited.get(event.values["unit"])
        if attacker and event.values["cause"] not in _NOBODYS_DOING:
            # A team, or a part of a divided unit, is UNIT:NAME.
            whole = attacker.partition(":")[0]
            tally.dealt[whole] = tally.dealt.get(whole, 0) + amount

    def _count_loss(self, name: str, event: Event, position: P) -> None:
        figure, cause = position.figures[name], event.values["cause"]
        if position.units[figure.unit].dummy:
            return
        self.tally.losses[figure.side, self.causes.get(cause, cause if cause == "special" else "other")] += 1
        if place := event.values["at"].get(name):
            self.tally.fallen.append((figure.side, place[0], place[1]))
        self.count_harm(name, self.worth(name) - self._harm_counted.get(name, 0), event)

    def _table_rules(self, event: Event, position: P) -> Iterator[str]:
        """The ids of the shared table rules that an event shows in play."""
        values = event.values
        match event.kind:
            case "marches" | "advances":
                yield "T2"
                if len(position.standing.get(values["unit"], ())) > 1:
                    yield "T3"
            case "moved":
                ways = [[point[:2] for point in path] for path in values["paths"].values() if len(path) > 1]
                if ways and self._terrain.query(shapely.MultiLineString(ways), "intersects").size:
                    yield "T6"
            case "fires":
                guns = position.guns(values["unit"]) if values["unit"] in position.standing else []
                yield "T4"
                if any(gun.arc for gun in guns):
                    yield "T5"
            case "deployed":
                yield "T9"
            case "objective" | "destroyed" if values["points"]:
                yield "T10"
            case "exited" | "bonus" if values.get("bonus") != "exit":
                yield "T15"
            case "arrives" if position.units[values["unit"]].arrives:
                yield "T15"
            case "roll" if values["purpose"] == LAST_TURN:
                yield "T15"
            case "lost" if values["cause"] == "no-room":
                yield "T12"


def scorer_for(start: P) -> Scorer[P]:
    """A new scorer for the game that opens at `start`."""
    return game_of(start).scorer()(start)
