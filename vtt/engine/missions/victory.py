"""T10, T15: objectives, points and the end of the game."""

from collections import Counter

from vtt.engine.amounts import D6
from vtt.engine.position import Position, Result
from vtt.engine.setup import Objective
from vtt.engine.special.conditions import holds, side_of
from vtt.engine.special.lookup import allows, prohibition
from vtt.engine.special.records import Situation
from vtt.engine.special.tokens import end_turn
from vtt.engine.steps import P, Play
from vtt.geometry.bases import Footprint, within

SECURE = "secure-objectives"
# The purpose of the die that says whether the game goes on.
LAST_TURN = "last-turn"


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
    """Whether an objective, a kill, an exit, a bonus or a special rule is worth any points."""
    setup, mission = position.setup, position.setup.mission
    objectives = (objective.points for objective in setup.objectives)
    kills = (unit.kill_points for unit in position.units.values() if not unit.dummy)
    exits = (side.exit.points for side in setup.sides if side.exit)
    rules = (effect.get("points") for rule in position.special_rules for effect in rule.effects)
    return any(
        [*objectives, *kills, *exits, *rules, mission.first_kill, mission.commander, mission.enemy_zone]
    )


def award(play: Play[P], side: str, points: int) -> None:
    """Adds to a side's score."""
    play.update(score={**play.position.score, side: play.position.score[side] + points})


def _award_bonus(play: Play[P], side: str, bonus: str, points: int, unit: str) -> None:
    if points:
        award(play, side, points)
        play.tell("bonus", side=side, bonus=bonus, points=points, unit=unit)


def destroyed_units(position: Position) -> list[str]:
    """The units, dummies aside, that have lost their last figure."""
    gone = (
        name for name, unit in position.units.items() if name not in position.survivors and not unit.dummy
    )
    return [name for name in gone if not position.is_withdrawn(name)]


def score_kill(play: Play[P], name: str) -> None:
    """Scores a unit that has just been destroyed, with any bonus for the first, or for a commander."""
    position, unit, mission = play.position, play.position.units[name], play.position.setup.mission
    scorer = position.setup.opponent(unit.side)
    award(play, scorer, unit.kill_points)
    play.tell("destroyed", unit=name, side=scorer, points=unit.kill_points)
    destroyed = destroyed_units(position) if mission.first_kill or mission.commander else []
    if destroyed == [name]:
        _award_bonus(play, scorer, "first-kill", mission.first_kill, unit=name)
    fallen = [own for own in destroyed if position.units[own].commander and position.owners[own] == unit.side]
    if fallen == [name]:
        _award_bonus(play, scorer, "commander", mission.commander, unit=name)


def score_exit(play: Play[P], unit: str) -> None:
    """Scores a unit of which all that is left has gone by the exit."""
    side = play.position.setup.side[play.position.units[unit].side]
    _award_bonus(play, side.id, "exit", side.exit.points if side.exit else 0, unit=unit)


def raiders(position: Position, side: str) -> list[str]:
    """The side's teams, not hidden, that have a figure in the enemy's deployment zone."""
    teams = (team for team in position.teams_of(side) if not position.hidden(team))
    return [team for team in teams if holds(position, {"in_enemy_zone": True}, Situation(team), team)]


def is_last_turn(play: Play[P]) -> bool:
    """Whether the turn that is ending is the last. From the scenario's last turn on, a die may decide."""
    turn, setup = play.position.turn, play.position.setup
    if not setup.turns <= turn < setup.most_turns:
        return turn >= setup.turns
    (face,) = play.roll(LAST_TURN, 1, D6, by=setup.sides[0].id)
    needs = setup.mission.extra_turn_on
    play.tell("roll", purpose=LAST_TURN, dice=[face], needs=needs, goes_on=face >= needs)
    return face < needs


def close_turn(play: Play[P], *, last: bool) -> None:
    """Scores the objectives. After the `last` turn it scores what counts at the end, and ends the game."""
    setup = play.position.setup
    for number, objective in enumerate(setup.objectives, 1):
        side = holder(play.position, objective) if last or not objective.at_end else None
        if side and objective.side in ("", side):
            award(play, side, objective.points)
            play.tell("objective", side=side, objective=number, points=objective.points)
    if not last:
        end_if_decided(play)
        if not play.position.result:
            end_turn(play)
        return
    for side in setup.side if setup.mission.enemy_zone else ():
        for team in raiders(play.position, side)[:1]:
            _award_bonus(play, side, "enemy-zone", setup.mission.enemy_zone, unit=team)
    _end(play, Result(_ahead(dict(play.position.score))))


def end_if_decided(play: Play[P]) -> None:
    """Ends the game if a side has no unit left but dummies, or has the points for sudden death.

    A unit that has exited, or that a referee took off, is still left.
    """
    position, enough = play.position, play.position.setup.mission.sudden_death
    units = (*position.survivors, *(position.figures[name].unit for name in position.withdrawn))
    left = {position.units[unit].side for unit in units if not position.units[unit].dummy}
    if len(left) < len(position.setup.sides):
        _end(play, Result(min(left, default=None), wiped_out=True))
    elif enough and max(position.score.values()) >= enough:
        _end(play, Result(_ahead(dict(position.score)), sudden_death=True))


def _end(play: Play[P], result: Result) -> None:
    play.update(result=result, active=())
    sudden = {"sudden_death": True} if result.sudden_death else {}
    play.tell("result", None, None, winner=result.winner, wiped_out=result.wiped_out, **sudden)


def _ahead(counts: dict[str, int]) -> str | None:
    """The side with the higher count; None for a tie."""
    return max(counts, key=counts.__getitem__) if len(set(counts.values())) > 1 else None
