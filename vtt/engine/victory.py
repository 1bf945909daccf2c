"""T10: objectives, points and the end of the game."""

from collections import Counter

from vtt.engine.position import Position, Result
from vtt.engine.setup import Objective
from vtt.engine.special.conditions import side_of
from vtt.engine.special.lookup import allows, prohibition
from vtt.engine.special.records import Situation
from vtt.engine.special.tokens import end_turn
from vtt.engine.steps import P, Play
from vtt.geometry.bases import Footprint, within

SECURE = "secure-objectives"


def holder(position: Position, objective: Objective) -> str | None:
    """The side with more figures within reach of the objective, if either. Hidden ones do not count."""
    rules = position.setup.rules
    teams = Counter(
        position.figures[name].team
        for name, footprint in position.footprints.items()
        if not position.hidden(position.figures[name].team)
        and within(footprint, Footprint.point(objective.at), rules.objective_reach + rules.tolerance)
    )
    counted = [team for team in teams if not prohibition(position, SECURE, Situation(team))]
    # T14: a side with a team that secures objectives beats one without, whatever their numbers.
    securing = {side_of(position, team) for team in counted if allows(position, team, SECURE)}
    if len(securing) == 1:
        return securing.pop()
    sides = position.setup.side
    return _ahead({side: sum(teams[t] for t in counted if side_of(position, t) == side) for side in sides})


def can_score(position: Position) -> bool:
    """T10: whether an objective, a kill or a special rule is worth any points."""
    objectives = (objective.points for objective in position.setup.objectives)
    kills = (unit.kill_points for unit in position.units.values() if not unit.dummy)
    rules = (effect.get("points") for rule in position.special_rules for effect in rule.effects)
    return any(objectives) or any(kills) or any(rules)


def award(play: Play[P], side: str, points: int) -> None:
    """Adds to a side's score."""
    play.update(score={**play.position.score, side: play.position.score[side] + points})


def close_turn(play: Play[P]) -> None:
    """Scores the objectives, and ends the game after its last turn."""
    setup = play.position.setup
    for number, objective in enumerate(setup.objectives, 1):
        if side := holder(play.position, objective):
            award(play, side, objective.points)
            play.tell("objective", side=side, objective=number, points=objective.points)
    if play.position.turn >= setup.turns:
        _end(play, Result(_ahead(dict(play.position.score))))
    else:
        end_turn(play)


def end_if_wiped_out(play: Play[P]) -> None:
    """Ends the game if a side has no unit left but dummies. One that a referee took off is still left."""
    position = play.position
    units = (*position.survivors, *(position.figures[name].unit for name in position.withdrawn))
    left = {position.units[unit].side for unit in units if not position.units[unit].dummy}
    if len(left) < len(position.setup.sides):
        _end(play, Result(min(left, default=None), wiped_out=True))


def _end(play: Play[P], result: Result) -> None:
    play.update(result=result, active=())
    play.tell("result", winner=result.winner, wiped_out=result.wiped_out)


def _ahead(counts: dict[str, int]) -> str | None:
    """The side with the higher count; None for a tie."""
    return max(counts, key=counts.__getitem__) if len(set(counts.values())) > 1 else None
