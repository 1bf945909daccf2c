"""Aiming the action of a special rule at a unit or a spot, and confirming it."""

import math
from collections.abc import Collection
from functools import cached_property, partial
from typing import Self

from pygame import Rect
from shapely.geometry.base import BaseGeometry

from vtt.analysis.rules_in_play import Template, caught_by, figures_covered, spots_in_sight, templates_of
from vtt.catalogue import ruleset_of
from vtt.drawing.canvas.palette import BRASS, EXPOSED, INK, PAPER_NOTE, WHITE
from vtt.drawing.table.auras import ground_within
from vtt.drawing.table.labels import fault_label, label_point
from vtt.drawing.table.markings import markings_of
from vtt.drawing.table.overlays import draw_halo
from vtt.drawing.table.pen import DASHED, DOTTED, Pen
from vtt.drawing.table.side_colours import side_colours_of
from vtt.drawing.table.troops import marker_footprints
from vtt.engine.events import Refusal
from vtt.engine.offers import Offer
from vtt.engine.rolls import DieTest
from vtt.engine.special.bearers import index_of
from vtt.engine.special.scatter import aim_test, sees_spot, spotters
from vtt.engine.special.using import OFFER, Use
from vtt.geometry.bases import Footprint, within
from vtt.geometry.points import Point
from vtt.ui.play.panels.card import WIDTH, Card
from vtt.ui.play.special_rules.buttons import icon_of, terms_text
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.play.tools.tool import Tool
from vtt.ui.widgets.gui import Gui, Tip
from vtt.wording.language import _
from vtt.wording.numbers import decimal, percent, stated_length
from vtt.wording.special_rules.names import rule_name
from vtt.wording.special_rules.sentences import rule_text

_TALLEST_TEXT = 130


def rule_tool(table: Tabletop) -> Tool | None:
    """The tool for the action of a rule, if one is chosen. The choice lapses if the actor may not take it."""
    if not table.mode.startswith(OFFER):
        return None
    team, rule = table.actor, table.mode.removeprefix(OFFER)
    if team and not table.seat.curtain and rule in table.open_rules(team):
        return UsingRule(table, team, table.rule_offers(team)[rule])
    table.mode = "move"
    return None


class UsingRule(Tool):
    """The tool for a rule's action. Its template follows the pointer until a click sets it `at` a spot."""

    def __init__(self, table: Tabletop, team: str, offer: Offer) -> None:
        super().__init__(table)
        self._team, self._offer = team, offer
        self._rule = index_of(self.view).by_id[offer.action.removeprefix(OFFER)]
        self._at_spot = self._rule.aims_at == "spot"
        self._targets = list(offer.orders) if self._rule.aims_at else []
        self.target = min(self._targets, key=lambda target: target == team, default="")
        self.at: Point | None = None

    @property
    def _spot(self) -> Point | None:
        return (self.at or self.pointer) if self._at_spot else None

    @cached_property
    def _seen(self) -> BaseGeometry:
        """The ground that the action's need of sight leaves open."""
        view, rule = self.view, self._rule
        if not (self._at_spot and (rule.action or {}).get("sight")):
            return view.setup.table.shape
        return spots_in_sight(view, self._team, rule)

    def _order(self, at: Point | None) -> Use:
        return Use(self._rule.id, self.target or None, at, unit=self._team)

    def _refusal(self, at: Point | None) -> Refusal | None:
        return self.table.seat.session.game.check(self._order(at)) if at else None

    def _templates(self) -> list[Template]:
        return templates_of(self.view, self._team, self._rule, self.target, self._spot)

    def _caught(self) -> dict[str, bool]:
        """Who is under the templates, and whether it hurts. A marker is listed, whatever is under it."""
        caught = caught_by(self.view, self._team, self._rule, self.target, self._spot)
        for middle, radius in self._templates() if self._spot else ():
            markers = marker_footprints(self.view).items()
            caught |= {name: False for name, base in markers if within(base, middle[0], radius)}
        return caught

    def _aim_test(self) -> DieTest | None:
        """B20: the test that keeps the action on its spot, if it has one and a spot."""
        if not (self._spot and "scatter" in (self._rule.action or {})):
            return None
        return aim_test(self.view, ruleset_of(self.view).deeds, self._team, self._rule, self._spot)

    def _add_aim(self, card: Card) -> None:
        """B20: adds the odds of landing on the spot, who sees it, and the hits that each team can expect."""
        view, names, spot, test = self.view, self.table.seat.names, self._spot, self._aim_test()
        if not (spot and test) or self._refusal(spot):
            return
        most = stated_length(view.setup, test.die.sides)
        card.text(
            _("On target: {chance}. A miss lands up to {most} away.", chance=percent(test.chance), most=most),
            bold=True,
        )
        if not sees_spot(view, self._team, self._rule, spot):
            seeing = [
                names.of(t)
                for t in spotters(view, self._team, self._rule)
                if sees_spot(view, t, self._rule, spot)
            ]
            card.note(_("Spotted by {units}.", units=", ".join(seeing)) if seeing else "")
        for team, figures in figures_covered(view, self._rule, test, spot).items():
            card.note(
                _(
                    "{unit} · figures under it, misses counted: about {count}",
                    unit=names.of(team),
                    count=decimal(figures),
                )
            )

    def _bases(self, name: str) -> tuple[Footprint, ...]:
        marker = marker_footprints(self.view).get(name)
        return (marker,) if marker else tuple(self.view.standing.get(name, {}).values())

    def prompt(self) -> tuple[str, str]:
        if self._at_spot:
            return _("Aim where?"), _("Click a spot, then confirm")
        if self._targets:
            return _("On which unit?"), _("Click a lit target, then confirm")
        return _("Take this action?"), _("Confirm on the paper card")

    def click(self, point: Point, adding: bool) -> bool:
        if self._at_spot:
            self.at = point
        return self._at_spot or self.click_unit(self.table.team_under(point) or "")

    def click_unit(self, unit: str) -> bool:
        if self._at_spot and unit in self.view.standing:
            self.at = self.view.centre(unit)
        elif unit in self._targets:
            self.target = unit
        elif unit in self._offer.refused:
            self.table.notice = self.table.tip(self._offer.refused[unit])
        else:
            return False
        return True

    def grab(self, point: Point) -> bool:
        radius = max([self.table.camera.length_of(14), *(template.radius for template in self._templates())])
        return self.at is not None and math.dist(point, self.at) <= radius

    def drag(self, point: Point) -> None:
        self.at = point

    def resume(self, earlier: Self, overruled: Refusal) -> None:
        self.at = earlier.at
        for target, refusal in earlier._offer.refused.items():
            if refusal is overruled:
                self.click_unit(target)

    def cancel(self) -> bool:
        self.table.choose("move")
        return True

    def highlighted(self) -> Collection[str]:
        return (self._team,)

    def keep_visible(self) -> Collection[Point]:
        bases = (base for name in (self._team, *self._targets) for base in self._bases(name))
        return [*(base.at for base in bases), *filter(None, [self.at])]

    def draw_under(self, pen: Pen) -> None:
        table = self.view.setup.table.shape
        if reach := (self._rule.action or {}).get("range"):
            ground = ground_within(self._bases(self._team), reach, table)
            pen.tint(ground, WHITE, 0.1)
            pen.tint(ground - self._seen, INK, 0.35)
            pen.outline(ground, BRASS, 2, dash=DASHED)
        if least := (self._rule.action or {}).get("least_range"):
            pen.tint(ground_within(self._bases(self._team), least, table), EXPOSED, 0.12, EXPOSED)
        if (spot := self._spot) and (test := self._aim_test()):
            furthest = ground_within((Footprint.point(spot),), test.die.sides, table)
            pen.outline(furthest, WHITE, 3, dash=DOTTED)
        ink = EXPOSED if self._refusal(self._spot) else BRASS
        for middle, radius in self._templates():
            if ground := ground_within(middle, radius, table):
                pen.tint(ground, ink, 0.3)
                pen.outline(ground, ink, 2)

    def draw_over(self, pen: Pen) -> None:
        for target in self._targets:
            draw_halo(pen, self._bases(target), BRASS, dashed=target != self.target)
        for name, harmed in self._caught().items():
            draw_halo(pen, self._bases(name), EXPOSED if harmed else WHITE)
        if spot := self._spot:
            pen.dot(spot, 9, BRASS if self.at else WHITE)
            pen.taken.append(pen.canvas.icon("template", pen.pixel(spot), 14, INK))

    def label(self, pen: Pen) -> None:
        if (spot := self._spot) and (refusal := self._refusal(spot)):
            label_point(pen, spot, fault_label(refusal.rule, self.table.seat.reason(refusal)))

    def card(self, gui: Gui) -> Card | None:
        table, markings, names = self.table, markings_of(self.view), self.table.seat.names
        side = markings.side_of(self._team)
        card = Card(
            gui,
            rule_name(self.view, self._rule.id),
            icon_of(self._rule),
            side_colours_of(self.view.setup, side),
        )
        card.text(terms_text(table, self._team, self._rule), bold=True)
        self._add_aim(card)
        self._add_text(card)
        if self.target:
            card.text(_("Target: {target}", target=names.of(self.target)), bold=True)
        if caught := self._caught():
            card.text(_("Under it: {units}.", units=", ".join(map(names.of, caught))))
        elif self._templates():
            card.text(_("Nobody in view is under it."))
        if own := [name for name, harmed in caught.items() if harmed and markings.side_of(name) == side]:
            card.warning(_("It would strike your own side: {units}.", units=", ".join(map(names.of, own))))
        tip = table.tip(refusal) if (refusal := self._refusal(self.at)) else None
        if self._at_spot and self.at is None:
            tip = Tip(_("Click a spot on the table first."))
        card.confirm_or_cancel(
            _("Confirm"), None if tip else partial(table.give, self._order(self.at)), self.cancel, tip
        )
        return card

    def _add_text(self, card: Card) -> None:
        """Adds the rule in words. A long one scrolls, so that the buttons stay on the screen."""
        gui, words = card.gui, rule_text(self.view, self._rule)
        width = gui.px(WIDTH - 28)
        height = gui.height_of(words, 13, width)

        def draw(room: Rect) -> None:
            with gui.scrolling("rule-text", room, height, showing=self) as top:
                gui.paragraph(words, (room.left, top), width, 13, PAPER_NOTE)

        card.row(min(height / gui.scale, _TALLEST_TEXT), draw)
