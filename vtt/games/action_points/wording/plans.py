"""A planned journey in words."""

from vtt.games.action_points.analysis.journeys import Journey, Stage
from vtt.games.action_points.analysis.stealth import Risk
from vtt.games.action_points.rules.d10 import experience_test
from vtt.games.action_points.wording.names import ActionPointsNames
from vtt.wording.language import _
from vtt.wording.runs import passage_text
from vtt.wording.terms import capitalised


def journey_text(journey: Journey, team: str, names: ActionPointsNames) -> str:
    """A journey in words: one line for each order, with its cost in PA."""
    return "\n".join(
        _("{pa} PA · {stage}", pa=stage.cost, stage=capitalised(_stage(stage, team, names)))
        for stage in journey.stages
    )


def _stage(stage: Stage, team: str, names: ActionPointsNames) -> str:
    if stage.gate is None:
        return _("Move")
    if stage.gate.opening:
        return passage_text("through", stage.gate.opening.kind)
    if stage.gate.rule == "B7":
        return passage_text("over", stage.gate.piece.kind)
    chance = experience_test(names.position, team, {}).chance
    return passage_text("climb", stage.gate.piece.kind, chance)


def stealth_text(risk: Risk | None, dummy: bool) -> str:
    """B14: a warning that a move will lose the camouflage, or remove the dummy. Empty with no risk."""
    if risk is None:
        return ""
    causes = {
        "near": _("B14 · Too near the enemy"),
        "seen": _("B14 · Seen out of cover"),
        "uncovered": _("B14 · Out of cover, if a hidden enemy sees it"),
    }
    if dummy:
        return _("{cause}: the dummy will be removed", cause=causes[risk])
    return _("{cause}: its camouflage will be lost", cause=causes[risk])
