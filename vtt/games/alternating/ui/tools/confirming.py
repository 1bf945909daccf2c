"""The choices that need no target: what each will do, and what it rules out."""

from collections.abc import Collection, Mapping
from functools import partial
from typing import ClassVar

from vtt.drawing.table.side_colours import side_colours_of
from vtt.engine.amounts import Amount
from vtt.engine.orders import Action, Order
from vtt.engine.rolls import TotalTest
from vtt.engine.special.lookup import effects_on
from vtt.engine.special.records import Situation
from vtt.games.alternating.rules.melee.flight import Flee
from vtt.games.alternating.rules.movement.moving import Sprint
from vtt.games.alternating.rules.orders import Pass
from vtt.games.alternating.rules.shooting.alert import Alert
from vtt.games.alternating.rules.shooting.volley import ranged_weapons
from vtt.games.alternating.rules.totals import distance_roll, flee_test
from vtt.games.alternating.rules.turn.coordination import Coordinate, partners
from vtt.games.alternating.rules.turn.groups import ready
from vtt.games.alternating.rules.turn.open_steps import open_steps, steps_after
from vtt.games.alternating.ui.actions import LOOKS
from vtt.games.alternating.ui.panels.rows import TickRow, add_rows
from vtt.games.alternating.ui.tabletop import AlternatingTabletop
from vtt.games.alternating.ui.tools.tool import AlternatingTool
from vtt.geometry.points import Point, Pose
from vtt.session.plans import PlannedOrder
from vtt.ui.play.panels.card import Card
from vtt.ui.play.special_rules.card_rows import add_rules
from vtt.ui.play.tools.tool import Roll
from vtt.ui.widgets.gui import Gui
from vtt.wording.language import N_, _
from vtt.wording.numbers import percent, stated_length


class ConfirmTool(AlternatingTool):
    """Asks to confirm an order that has no target. `units` are those that it concerns."""

    rule: ClassVar[str]
    question: ClassVar[str]

    def __init__(self, table: AlternatingTabletop, units: list[str], label: str, icon: str) -> None:
        super().__init__(table)
        self.units, self._label, self._icon = units, label, icon

    def order(self) -> Order:
        raise NotImplementedError

    def describe(self, card: Card) -> None:
        raise NotImplementedError

    def confirm(self) -> None:
        self.table.give(self.order())

    def prompt(self) -> tuple[str, str]:
        return _(self.question), _("Confirm on the paper card")

    def cancel(self) -> bool:
        self.table.choose("move")
        return True

    def highlighted(self) -> Collection[str]:
        return self.units

    def keep_visible(self) -> Collection[Point]:
        return [base.at for unit in self.highlighted() for base in self.view.standing.get(unit, {}).values()]

    def card(self, gui: Gui) -> Card | None:
        colours = side_colours_of(self.view.setup, self.view.units[self.units[0]].side)
        card = Card(gui, self._label, self._icon, colours, _("Rule {rule}", rule=self.rule))
        self.describe(card)
        card.confirm_or_cancel(self._label, self.confirm, self.cancel)
        return card


class PassTool(ConfirmTool):
    """Confirms a pass, and says which units it leaves idle."""

    rule, question = "A4", N_("Pass for the turn?")

    def __init__(self, table: AlternatingTabletop, side: str) -> None:
        super().__init__(table, ready(table.seat.view, side), _("Pass"), "pass")

    def order(self) -> Order:
        return Pass()

    def describe(self, card: Card) -> None:
        view = self.view
        engaged = [unit for unit in self.units if view.engaged(unit)]
        if idle := [unit for unit in self.units if unit not in engaged]:
            card.warning(
                _("Passing is final for this turn. These stay idle: {units}.", units=self.names_of(idle))
            )
        absent = [unit for unit in view.units_of(view.units[self.units[0]].side) if view.status[unit].reserve]
        if absent and view.turn >= view.setup.turns:
            card.warning(
                _("It is the last turn, so these count as destroyed: {units}.", units=self.names_of(absent))
            )
        if engaged:
            card.text(
                _("These will still fight, at the end of the turn: {units}.", units=self.names_of(engaged))
            )


class ConfirmActionTool(ConfirmTool):
    """Confirms an action of the active units."""

    action: ClassVar[str]

    def __init__(self, table: AlternatingTabletop, unit: str) -> None:
        look = LOOKS[self.action]
        super().__init__(table, table.able(self.action), _(look.label), look.icon)
        self.unit = unit


class GroupActionTool(ConfirmActionTool):
    """Confirms an action for those units of the group that are ticked.

    A21: the others keep their own chains.
    """

    order_type: ClassVar[type[Action]]
    row_name: ClassVar[str]

    def __init__(self, table: AlternatingTabletop, unit: str) -> None:
        super().__init__(table, unit)
        self._unticked: set[str] = set()

    @property
    def ticked(self) -> list[str]:
        return [unit for unit in self.units if unit not in self._unticked]

    def highlighted(self) -> Collection[str]:
        return self.ticked

    def confirm(self) -> None:
        if not self._unticked:
            self.table.give(self.order_type())
            return
        first, *rest = (self.order_type(unit=unit) for unit in self.ticked)
        self.table.give(first, [PlannedOrder(order, self.view.poses) for order in rest])

    def add_unit_rows(self, card: Card) -> None:
        if len(self.units) > 1:
            add_rows(card, f"{self.row_name}s", [self._row(unit) for unit in self.units])

    def _row(self, unit: str) -> TickRow:
        last = self.ticked == [unit]
        toggle = partial(self._unticked.symmetric_difference_update, [] if last else [unit])
        return TickRow(f"{self.row_name}-{unit}", self.name_of(unit), unit in self.ticked, toggle)


class SprintTool(GroupActionTool):
    """Confirms a sprint, and says what may follow it."""

    action, rule, question = "sprint", "A25", N_("Sprint?")
    order_type, row_name = Sprint, "sprinter"

    def rolls(self) -> list[Roll]:
        return [Roll(self.ticked, "sprint")]

    def describe(self, card: Card) -> None:
        view = self.view
        rolls = {unit: distance_roll(view, "sprint", unit) for unit in self.ticked}
        texts = {unit: self._distance_text(roll) for unit, roll in rolls.items()}
        for words in dict.fromkeys(texts.values()):
            card.text(self._about([unit for unit in texts if texts[unit] == words], words))
        add_rules(card, view, (applied for roll in rolls.values() for applied in roll.effects))
        self.add_unit_rows(card)
        if unmoved := [unit for unit in self.ticked if "move" in open_steps(view, unit)]:
            card.warning(self._about(unmoved, _("It has not moved yet, and a move cannot follow a sprint.")))
        after = {unit: steps_after(view, unit, "sprint") for unit in self.ticked}
        if headlong := [unit for unit in after if "charge" in after[unit]]:
            card.note(self._about(headlong, _("A special rule lets it charge afterwards.")))
        if armed := [unit for unit in after if "shoot" in after[unit] and unit not in headlong]:
            words = _("Then only assault weapons and pistols may fire, and less well. No charge may follow.")
            card.note(self._about(armed, words))
        if others := [unit for unit in self.ticked if unit not in (*armed, *headlong)]:
            card.note(self._about(others, _("No shot and no charge may follow.")))

    def _distance_text(self, roll: TotalTest) -> str:
        if roll.sum.has("automatic"):
            return _("Drag the unit up to {length}.", length=stated_length(self.view.setup, roll.mean))
        return _("Roll {dice}, then drag the unit up to that far.", dice=Amount(0, roll.dice))

    def _about(self, units: list[str], words: str) -> str:
        """The words, with the units' names if they are not true of all that are ticked."""
        return words if units == self.ticked else f"{self.names_of(units)} · {words}"


class AlertTool(GroupActionTool):
    """Confirms going on alert, and shows the ground that would be watched."""

    action, rule, question = "alert", "A13", N_("Go on alert?")
    order_type, row_name = Alert, "alerted"

    def field_to_show(self) -> tuple[str, Mapping[str, Pose]] | None:
        return self.unit if self.unit in self.ticked else self.ticked[0], {}

    def describe(self, card: Card) -> None:
        self.add_unit_rows(card)
        if not any(any(ranged_weapons(self.view, unit)) for unit in self.ticked):
            card.warning(_("It has no ranged weapon: it will only stand still."))
            return
        card.text(
            _(
                "It stays still, and may fire once, at full skill, at an enemy that moves, arrives or "
                "shoots on the hatched ground, or that charges it."
            )
        )
        card.note(
            _("This ends its activation. The alert lasts until it fires, is engaged, or is next activated.")
        )


class FleeTool(ConfirmActionTool):
    """Confirms a flight from a melee, with its odds."""

    action, rule, question = "flee", "A15", N_("Flee the melee?")

    def order(self) -> Order:
        return Flee(unit=self.unit)

    def highlighted(self) -> Collection[str]:
        return (self.unit,)

    def rolls(self) -> list[Roll]:
        return [Roll([self.unit], "flee"), Roll([self.unit], "flee-distance")]

    def describe(self, card: Card) -> None:
        test = flee_test(self.view, self.unit)
        odds = {"dice": Amount(0, test.dice), "leadership": test.score, "chance": percent(test.chance)}
        card.text(self.name_of(self.unit), bold=True)
        card.text(_("It gets away on {leadership} or less with {dice}: {chance}.", **odds))
        goes_on = effects_on(self.view, "allow", "act-after-flight", Situation(self.unit))
        add_rules(
            card,
            self.view,
            test.effects + distance_roll(self.view, "flee-distance", self.unit).effects + goes_on,
        )
        card.note(
            _("It then moves clear, and may go on acting. If it fails, or has no room, it strikes.")
            if goes_on
            else _("It then moves clear, and does nothing else. If it fails, or has no room, it strikes.")
        )


class CoordinateTool(ConfirmActionTool):
    """Confirms a coordination order, and shows the possible partners."""

    action, rule, question = "coordinate", "A24", N_("Wait for a partner?")

    def order(self) -> Order:
        return Coordinate()

    def highlighted(self) -> Collection[str]:
        return (*self.units, *partners(self.view))

    def describe(self, card: Card) -> None:
        units = self.names_of(partners(self.view))
        card.text(_("At your next go it acts, even above the cap, together with: {units}.", units=units))
        card.warning(_("This costs you the present go. Until the next, it cannot flee, and you cannot pass."))
