"""A team's threat rings: its move, which is also its assault, its ranges, and a leader's radius."""

from vtt.drawing.table.threats import Threat
from vtt.games.action_points.analysis.sheets import current_weapon
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.turn.activation import pa_roll
from vtt.games.action_points.rules.turn.leaders import command_radius
from vtt.wording.language import _, localised
from vtt.wording.numbers import percent, stated_length


def threats_of(view: Skirmish, team: str) -> list[Threat]:
    figures = view.standing[team]
    weapons = [
        current_weapon(view, name, each) for name in figures for each in view.figures[name].profile.weapons
    ]
    ranges = {weapon.range: localised(weapon.name) for weapon in weapons}
    threats = _moves(view, team)
    threats += [
        Threat("shoot", reach, f"{name} {stated_length(view.setup, reach)}") for reach, name in ranges.items()
    ]
    if view.unit_of(team).leader and (radius := command_radius(view, team)):
        threats.append(
            Threat("command", radius, _("Command {length}", length=stated_length(view.setup, radius)))
        )
    return threats


def _moves(view: Skirmish, team: str) -> list[Threat]:
    """How far it goes on the PA that it has; or else on those that it has even odds of, and on the most."""
    speed = min(view.speeds(name).clear for name in view.standing[team])
    active = view.teams[team].unit in view.active
    chances = {view.teams[team].pa: 1.0} if active else pa_roll(view, team).chances()
    at_least = {pa: sum(chance for more, chance in chances.items() if more >= pa) for pa in chances}
    likely = max(pa for pa, chance in at_least.items() if round(chance, 6) >= 0.5)
    threats = []
    for pa in dict.fromkeys([likely, max(chances)]):
        words = _("{length} · {pa} PA", length=stated_length(view.setup, pa * speed), pa=pa)
        odds = f" · {percent(at_least[pa])}" if len(chances) > 1 else ""
        threats += [Threat("move" if pa == likely else "charge", pa * speed, words + odds)] * bool(pa * speed)
    return threats
