"""Whether a journey would cost a team its camouflage (B14), as far as its side can tell."""

from dataclasses import replace
from typing import Literal

from vtt.engine.movement.paths import at_share, poses_of
from vtt.games.action_points.analysis.journeys import Journey
from vtt.games.action_points.rules.camouflage.hiding import seen_in_the_open, uncovered
from vtt.games.action_points.rules.movement.moving import March
from vtt.games.action_points.rules.movement.surprises import brushes_past
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.shooting.watchers import Leg

Risk = Literal["near", "seen", "uncovered"]


def camouflage_risk(view: Skirmish, team: str, journey: Journey) -> Risk | None:
    """Why the journey would reveal the team, if it might. `uncovered` is a risk only from hidden enemies."""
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
