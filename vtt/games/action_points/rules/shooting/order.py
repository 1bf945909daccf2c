"""B11, B12: the order to fire."""

from dataclasses import dataclass

from vtt.engine.events import Refusal
from vtt.engine.offers import Offer
from vtt.engine.orders import Shoot
from vtt.engine.steps import Frames, Play, Step
from vtt.games.action_points.rules.camouflage.spotting import enemy_markers, spotting_test, try_to_spot
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.requirements import TeamAction, pay, require_able
from vtt.games.action_points.rules.shooting.hits import fire
from vtt.games.action_points.rules.shooting.opportunity import Provocation
from vtt.games.action_points.rules.shooting.volley import (
    aim,
    can_fire,
    forbidden_fire,
    no_shot_refusal,
    team_weapons,
)
from vtt.games.action_points.rules.shooting.weapon_choice import Chosen, require_carried


def enemy_team(view: Skirmish, team: str, name: str, rule: str) -> str:
    """The enemy team that `name` stands for. One that is hidden is refused as if it did not exist."""
    teams = [name] if name in view.standing else view.teams_in(name)
    if not teams or view.teams[teams[0]].side == view.teams[team].side:
        raise Refusal(rule, "not-an-enemy", name=name)
    if len(teams) > 1:
        raise Refusal("B4", "which-team", unit=name, choices=teams)
    return teams[0]


def require_free_to_fire(view: Skirmish, team: str) -> None:
    require_able(view, team, view.rules_of(team).fire_cost)
    if refusal := forbidden_fire(view, team):
        raise refusal
    if view.rules_of(team).fire_forbids_move and view.teams[team].moved:
        view.forbid(Refusal("B11", "moved-so-holds", unit=team))
    if not team_weapons(view, team):
        raise Refusal("B11", "unarmed", unit=team)


def judge_shot(view: Skirmish, team: str, target: str, chosen: Chosen = None) -> "Shooting":
    require_free_to_fire(view, team)
    require_carried(view, team, chosen)
    if target in enemy_markers(view, team):
        spotting_test(view, team, target)
        return Shooting(team, target, chosen)
    target = enemy_team(view, team, target, "B11")
    if not can_fire(view, team, target, chosen=chosen):
        refusal = forbidden_fire(view, team, target) or no_shot_refusal(view, team, target)
        raise view.unless_waived(refusal) or refusal
    return Shooting(team, target, chosen)


@dataclass(frozen=True)
class Shooting(Step[Skirmish]):
    """Pays for a shot and fires it, after spotting the target if that is a marker."""

    tag = "Shooting"
    judges_again = True
    team: str
    target: str
    chosen: Chosen = None

    def run(self, play: Play[Skirmish]) -> None:
        pay(play, self.team, play.position.rules_of(self.team).fire_cost)
        target = play.position.under.get(self.target, self.target)
        if target != self.target and not try_to_spot(play, self.team, self.target, 0):
            return
        if target not in play.position.standing:
            return
        volley = aim(play.position, self.team, target, chosen=self.chosen)
        if volley is None:
            play.tell("no-shot", play.position.secret(self.team), unit=self.team)
            return
        # B18: the PA that costs a team its camouflage draws no fire.
        if not play.position.hidden(self.team):
            play.then(Provocation(self.team, "fire"))
        play.position = play.position.with_team(self.team, fired=True)
        fire(play, self.team, target, volley, "fire")


def nearest_enemies(view: Skirmish, team: str) -> list[str]:
    """The enemy teams in view, nearest first."""
    enemies = view.teams_of(view.setup.opponent(view.teams[team].side))
    return sorted(enemies, key=lambda enemy: view.gap(team, enemy))


class ShootRule(TeamAction):
    """The action of firing at a team, or at a marker that must first be spotted (B12)."""

    rule = "B11"
    order = Shoot
    frames = (Shooting,)

    def judge(self, view: Skirmish, actor: str, order: Shoot) -> Frames[Skirmish]:
        return (judge_shot(view, actor, order.target, order.weapons),)

    def offers(self, view: Skirmish, actor: str) -> list[Offer]:
        targets = (*nearest_enemies(view, actor), *enemy_markers(view, actor))
        orders = {target: Shoot(target, unit=actor) for target in targets}
        if_none = Refusal("B11", "no-enemy")
        return [self.offer(view, actor, orders, require=require_free_to_fire, if_none=if_none)]
