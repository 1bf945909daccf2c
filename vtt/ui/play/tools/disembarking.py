"""Putting a team down beside the transport that it rides in."""

from collections.abc import Collection, Mapping

import shapely
from shapely.geometry.base import BaseGeometry

from vtt.analysis.placing import bunched
from vtt.engine.movement.paths import poses_of
from vtt.engine.orders import Disembark, Order
from vtt.engine.special.bearers import members
from vtt.engine.transports.disembark_zone import DisembarkZone
from vtt.geometry.points import Point, Pose
from vtt.ui.play.panels.card import Card
from vtt.ui.play.tools.placing import Placing
from vtt.wording.language import _


def ground_of(hatch: DisembarkZone) -> BaseGeometry:
    """The ground that is near enough to the hulls."""
    return shapely.union_all([hull.outline().buffer(hatch.position.hatch_reach) for hull in hatch.hulls])


class Disembarking(Placing):
    """The tool that places a team that gets out by a `hatch`. Each game's subclass calls `propose` first."""

    icon = "disembark"
    hatch: DisembarkZone
    proposal: dict[str, Pose]

    def propose(self, hatch: DisembarkZone) -> None:
        """Puts the ghosts on the engine's own places."""
        self.hatch, self.proposal = hatch, poses_of(hatch.proposal())
        if self.proposal:
            self.place(self.proposal)

    def order(self, poses: Mapping[str, Pose]) -> Order:
        return Disembark(None if poses == self.proposal else poses, unit=self.hatch.team)

    def prompt(self) -> tuple[str, str]:
        return _("Disembark here?"), _("Click beside the hull, or drag a ghost")

    def subject(self) -> str:
        return self.hatch.team

    def huddle(self, site: Point, facings: Mapping[str, float]) -> dict[str, Pose]:
        places, figures = self.hatch.around(site), list(members(self.view, self.hatch.team))
        return poses_of(places) if len(places) == len(figures) else bunched(self.view, figures, site, facings)

    def keep_visible(self) -> Collection[Point]:
        return [*super().keep_visible(), *(hull.at for hull in self.hatch.hulls)]

    def cancel(self) -> bool:
        changed = self.poses != self.proposal
        super().cancel()
        self.propose(self.hatch)
        return changed

    def instruct(self, card: Card) -> None:
        self.finish_card(card)
