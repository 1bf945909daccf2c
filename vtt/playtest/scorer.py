"""Keeping the score of one game from its events: who fell, where and to whom, and which rules came up."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Generic, NamedTuple

import shapely

from vtt.catalogue import game_of
from vtt.engine.events import Event
from vtt.engine.game import Game
from vtt.engine.orders import Order
from vtt.engine.steps import P
from vtt.wording.language import N_

CAUSES = {
    "fire": N_("Own-turn fire"),
    "reaction": N_("Reaction fire"),
    "melee": N_("Melee"),
    "morale": N_("Morale"),
    "power": N_("Powers"),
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
}
_NOBODYS_DOING = ("perils", "no-room", "never-arrived")


class Stat(NamedTuple):
    """A value of a weapon or a profile. `default` is what a file means by leaving it out."""

    label: str
    default: int | str | None = None


@dataclass
class Tally:
    """`losses` are figures, by side and cause. `dealt` and `taken` are by unit, measured as its cost."""

    first: str | None = None
    losses: Counter[tuple[str, str]] = field(default_factory=Counter)
    dealt: dict[str, float] = field(default_factory=dict)
    taken: dict[str, float] = field(default_factory=dict)
    fallen: list[tuple[str, float, float]] = field(default_factory=list)
    rules: Counter[str] = field(default_factory=Counter)


class Scorer(Generic[P]):
    """An event of the kind `opening` names the side that goes first, and `going_first` says so in words.

    `measure` says what a unit's cost is. `causes` sorts the engine's causes of loss into `CAUSES`.
    """

    rules: ClassVar[Mapping[str, str | None]]
    causes: ClassVar[Mapping[str, str]]
    cause_names: ClassVar[Mapping[str, str]] = CAUSES
    stats: ClassVar[Mapping[str, Mapping[str, Stat]]]
    opening: ClassVar[str]
    going_first: ClassVar[str]
    measure: ClassVar[str]

    def __init__(self, start: P) -> None:
        self.start, self.tally = start, Tally()
        self._terrain = shapely.STRtree(list(start.setup.table.extent.values()))
        # For each team, the last to attack it.
        self._blame: dict[str, str] = {}
        self._spent: dict[str, float] = {}

    def worth(self, figure: str) -> float:
        """Its share of its unit's cost."""
        raise NotImplementedError

    def cost(self, unit: str) -> float:
        return sum(map(self.worth, self.start.survivors[unit]))

    def rules_of_order(self, game: Game[P], order: Order) -> Iterator[str]:
        raise NotImplementedError

    def rules_of_event(self, event: Event, position: P) -> Iterator[str]:
        raise NotImplementedError

    def hear(self, game: Game[P], order: Order) -> None:
        """`game` is the one that the order was given in."""
        self.tally.rules.update(self.rules_of_order(game, order))

    def see(self, event: Event, position: P) -> None:
        self.tally.rules.update([*self._table_rules(event, position), *self.rules_of_event(event, position)])
        values = event.values
        if event.kind == self.opening:
            self.tally.first = self.tally.first or values["side"]
        elif event.kind == "fires":
            self.blame(values["target"], values["unit"])
        elif event.kind == "lost":
            for name in values["figures"]:
                self._fall(name, event, position)

    def blame(self, team: str, attacker: str) -> None:
        self._blame[team] = attacker

    def share_blame(self, team: str, other: str) -> None:
        if other in self._blame:
            self.blame(team, self._blame[other])

    def harm(self, figure: str, amount: float, event: Event) -> None:
        tally, unit = self.tally, self.start.figures[figure].unit
        self._spent[figure] = self._spent.get(figure, 0) + amount
        tally.taken[unit] = tally.taken.get(unit, 0) + amount
        attacker = self._blame.get(event.values["unit"])
        if attacker and event.values["cause"] not in _NOBODYS_DOING:
            # A team, or a part of a divided unit, is UNIT:NAME.
            whole = attacker.partition(":")[0]
            tally.dealt[whole] = tally.dealt.get(whole, 0) + amount

    def _fall(self, name: str, event: Event, position: P) -> None:
        figure = position.figures[name]
        if position.units[figure.unit].dummy:
            return
        self.tally.losses[figure.side, self.causes.get(event.values["cause"], "other")] += 1
        if place := event.values["at"].get(name):
            self.tally.fallen.append((figure.side, place[0], place[1]))
        self.harm(name, self.worth(name) - self._spent.get(name, 0), event)

    def _table_rules(self, event: Event, position: P) -> Iterator[str]:
        values = event.values
        match event.kind:
            case "marches" | "advances":
                yield from ["T2", *["T3"] * (len(position.standing.get(values["unit"], ())) > 1)]
            case "moved":
                ways = [[point[:2] for point in path] for path in values["paths"].values() if len(path) > 1]
                if ways and self._terrain.query(shapely.MultiLineString(ways), "intersects").size:
                    yield "T6"
            case "fires":
                guns = position.guns(values["unit"]) if values["unit"] in position.standing else []
                yield from ["T4", *["T5"] * any(gun.arc for gun in guns)]
            case "deployed":
                yield "T9"
            case "objective" | "destroyed" if values["points"]:
                yield "T10"
            case "lost" if values["cause"] == "no-room":
                yield "T12"


def scorer_for(start: P) -> Scorer[P]:
    """A new scorer for the game that opens at `start`."""
    return game_of(start).scorer()(start)
