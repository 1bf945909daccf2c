"""Whether a journey would cost a team its camouflage (B14), as far as its side can tell."""

from dataclasses import replace
from typing import Literal

from vtt.analysis.action_points.journeys import Journey
from vtt.engine.movement import at_share, poses_of
from vtt.rulesets.action_points.camouflage import seen_in_the_open, uncovered
from vtt.rulesets.action_points.moving import March
from vtt.rulesets.action_points.skirmish import Skirmish
from vtt.rulesets.action_points.surprises import brushes_past
from vtt.rulesets.action_points.watching import Leg

Risk = Literal["near", "seen", "uncovered"]


def camouflage_risk(view: Skirmish, team: str, journey: Journey) -> Risk | None:
    """`uncovered` is lost only to an enemy that is itself hidden."""
    if not view.hidden(team):
        return None
    risk: Risk | None = None
    for stage in journey.stages:
        march = March(team, stage.tracks, 1 if stage.gate else stage.cost)
        for number in range(1, march.legs + 1):
            leg = replace(march, number=number).leg()
            then = view.placed(poses_of(at_share(view, stage.tracks, leg.end)))
            if brushes_past(view, team, Leg(stage.tracks, 1, 1) if stage.gate else leg):
                return "near"
            if seen_in_the_open(then, team):
                return "seen"
            if uncovered(then, team) and view.unknown:
                risk = "uncovered"
    return risk
