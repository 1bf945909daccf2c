"""T3: a team's figures form one linked group."""

from collections.abc import Mapping
from typing import NamedTuple

from vtt.engine.events import Refusal
from vtt.engine.settings import TableRules
from vtt.geometry.bases import Footprint
from vtt.geometry.packing import spanning_links
from vtt.geometry.points import between


class Link(NamedTuple):
    """The gap between two figures of a team. It `holds` if it is within coherency."""

    figure: str
    other: str
    length: float
    holds: bool


def links(rules: TableRules, team: Mapping[str, Footprint]) -> list[Link]:
    """The shortest links that would join the whole team."""
    limit = rules.coherency + rules.tolerance
    return [Link(b, a, length, length <= limit) for a, b, length in spanning_links(team)] if team else []


def coherency_shortfall(rules: TableRules, team: Mapping[str, Footprint]) -> float:
    """How much the team's broken links must shorten in all; 0 for a coherent team."""
    return sum(link.length - rules.coherency for link in links(rules, team) if not link.holds)


def incoherence(rules: TableRules, team: Mapping[str, Footprint], code: str = "incoherent") -> Refusal | None:
    """The refusal that names the team's longest broken link, if it has one."""
    broken = [link for link in links(rules, team) if not link.holds]
    if not broken:
        return None
    worst = max(broken, key=lambda link: link.length)
    middle = between(team[worst.figure].at, team[worst.other].at, 0.5)
    return Refusal(
        "T3",
        code,
        middle,
        figure=worst.figure,
        other=worst.other,
        distance=worst.length,
        limit=rules.coherency,
    )
