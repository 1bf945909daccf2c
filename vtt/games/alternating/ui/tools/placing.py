"""A16, A18: putting a unit down, from reserve or out of a transport."""

import math
from collections.abc import Collection, Mapping
from functools import partial

import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.analysis.placing import bunched
from vtt.drawing.canvas.palette import EXPOSED, WHITE, mixed
from vtt.drawing.table.overlays import draw_zone
from vtt.drawing.table.pen import DASHED, Pen
from vtt.engine.deployment.automatic import places_around
from vtt.engine.events import Refusal
from vtt.engine.movement.paths import poses_of
from vtt.engine.orders import Arrive, Order
from vtt.engine.transports.disembark_zone import DisembarkZone
from vtt.games.alternating.rules.movement.reserves import (
    clearance,
    closed_floor,
    exclusion,
    judge_arrival,
    landing_zone,
)
from vtt.games.alternating.ui.tabletop import AlternatingTabletop
from vtt.games.alternating.ui.tools.tool import AlternatingTool
from vtt.games.alternating.wording.terms import word
from vtt.geometry.points import Point, Pose, bearing
from vtt.ui.play.panels.card import Card
from vtt.ui.play.tools.automatic import FromNowOn
from vtt.ui.play.tools.disembarking import Disembarking, ground_of
from vtt.ui.play.tools.placing import Placing
from vtt.ui.widgets.controls import Button
from vtt.wording.language import _
from vtt.wording.numbers import stated_length
from vtt.wording.terms import capitalised


class PlaceInZoneTool(Placing, AlternatingTool):
    """Places a unit in the `zone` that is open, and hatches the ground within `reach` of the enemy."""

    def __init__(self, table: AlternatingTabletop, unit: str, zone: BaseGeometry, reach: float) -> None:
        super().__init__(table, unit)
        self.reach = reach
        side, arriving = self.view.units[unit].side, bool(self.view.status[unit].reserve)
        self._barred = exclusion(self.view, side, reach, arriving=arriving) & self.view.setup.table.shape
        self.zone = zone - self._barred - closed_floor(self.view, unit)
        if reach <= self.view.rules.engagement:
            # A rim round every enemy on the table would only be noise.
            self._barred &= zone.buffer(2 * reach)

    def subject(self) -> str:
        return self.unit

    def field_to_show(self) -> tuple[str, Mapping[str, Pose]] | None:
        """None: a field of fire would hide the zones."""
        return None

    def draw_under(self, pen: Pen) -> None:
        draw_zone(pen, self.zone, self.colours, strong=True)
        pen.tint(self._barred, EXPOSED, 0.16, mixed(EXPOSED, WHITE, 0.45))
        pen.outline(self._barred, WHITE, 2, casing=EXPOSED, dash=DASHED)


class ArriveTool(PlaceInZoneTool):
    """A16: places a unit that arrives from reserve."""

    def __init__(self, table: AlternatingTabletop, unit: str) -> None:
        view = table.seat.view
        super().__init__(table, unit, landing_zone(view, unit), clearance(view, unit))
        self._reserve = view.status[unit].reserve or "edge"
        self.icon = "arrive" if self._reserve == "edge" else self._reserve

    def rule(self) -> str:
        return "A16"

    def order(self, poses: Mapping[str, Pose]) -> Order:
        return Arrive(poses, unit=self.unit)

    def prompt(self) -> tuple[str, str]:
        hint = _("Drag a ghost to adjust it") if self.poses else _("Click on the tinted ground")
        return _("Arrive: {reserve}", reserve=word(self._reserve)), hint

    def huddle(self, site: Point, facings: Mapping[str, float]) -> dict[str, Pose]:
        side = self.view.setup.side[self.view.units[self.unit].side]
        foes = [self.view.centre(foe) for foe in self.view.foes_of(self.unit)]
        nearest = min(foes, key=partial(math.dist, site), default=None)
        # From a flank or from the sky, forward is where the enemy is.
        forward = side.forward
        if nearest and self._reserve != "edge":
            forward = 90 * round(bearing(site, nearest) / 90) % 360
        facing = next(iter(facings.values()), forward)
        places = places_around(self.view, self.unit, site, facing, zone=self.zone) if self.zone.area else None
        return (
            poses_of(places) if places else bunched(self.view, self.view.survivors[self.unit], site, facings)
        )

    def instruct(self, card: Card) -> None:
        card.text(capitalised(word(self._reserve)), bold=True)
        reach = stated_length(self.view.setup, self.reach)
        card.text(
            _("Click on the tinted ground. The hatched ground is within {reach} of an enemy.", reach=reach)
        )
        card.buttons(Button("propose", _("Place it for me"), self._propose, style="paper"), height=36)

    def finish_card(self, card: Card) -> None:
        if self.view.passengers(self.unit):
            transport = self.view.units[self.unit].transport
            forced = transport is not None and transport.must_disembark
            card.note(
                _("Its passengers get out next, and must keep off the hatched ground too.")
                if forced
                else _("Its passengers cannot disembark this turn.")
            )
        super().finish_card(card)

    def keep_visible(self) -> Collection[Point]:
        """The ghosts, or until there are any, all the ground that the unit may be put on."""
        rim = shapely.get_coordinates(self.zone.segmentize(2)).tolist()
        return super().keep_visible() or [(x, y) for x, y in rim]

    def _propose(self) -> None:
        try:
            self.place(dict(judge_arrival(self.view, self.unit, None).poses))
        except Refusal as refusal:
            self.table.notice = self.table.tip(refusal)


class DisembarkTool(Disembarking, PlaceInZoneTool):
    """A18: places a unit that leaves a transport, starting from the engine's proposal.

    A unit that is `forced` out goes even if some figures have no room.
    """

    def __init__(self, table: AlternatingTabletop, hatch: DisembarkZone, *, forced: bool) -> None:
        super().__init__(table, hatch.team, ground_of(hatch), hatch.clearance)
        self._forced, self._from_now_on = forced, FromNowOn(table)
        self.propose(hatch)

    def rule(self) -> str:
        return self.hatch.rule

    def cancel(self) -> bool:
        if self.poses == self.proposal and not self._forced:
            self.table.choose("idle")
            return True
        return super().cancel()

    def confirm(self) -> None:
        self._from_now_on.give(self.order(self.poses))

    def finish_card(self, card: Card) -> None:
        reach = stated_length(self.view.setup, self.view.rules.hatch_reach)
        clear = stated_length(self.view.setup, self.reach)
        card.text(
            _(
                "Each figure within {reach} of the hull, and over {clear} from enemies.",
                reach=reach,
                clear=clear,
            )
        )
        if missing := len(self.view.survivors[self.unit]) - len(self.poses):
            lost = _("Figures that have no room are lost: {count}.", count=missing)
            card.warning(lost if self._forced else _("There is no room for the whole unit."))
        if self._forced:
            tip = self.table.tip(self.refusal) if self.refusal else None
            confirm = None if self.refusal else self.confirm
            card.answers(Button("confirm", _("Confirm"), confirm, pygame.K_RETURN, None, "ink", tip))
            card.buttons(Button("cancel", _("Back to the proposal"), self.cancel, style="paper"), height=30)
        else:
            super().finish_card(card)
        if (decision := self.table.seat.decision) and decision.minor:
            self._from_now_on.add_to(card)
