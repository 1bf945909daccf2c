"""What an active team may do now. Each offer comes from the code that will judge the order."""

from collections.abc import Callable, Iterable, Mapping

from vtt.engine.events import Refusal
from vtt.engine.offers import Offer, refusal_of
from vtt.engine.orders import Action, Shoot
from vtt.games.action_points.rules.camouflage.spotting import enemy_markers
from vtt.games.action_points.rules.melee.assault import require_free_to_assault
from vtt.games.action_points.rules.movement.crossing import gate_gap, gate_in_contact
from vtt.games.action_points.rules.movement.gates import gates_of
from vtt.games.action_points.rules.orders import Assault, Camouflage, Command, Cross, Rally, Spot
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.requirements import require_able, require_free_to_move, require_pa
from vtt.games.action_points.rules.shooting.order import require_free_to_fire
from vtt.games.action_points.rules.turn.activation import Acting
from vtt.games.action_points.rules.turn.leaders import require_commander

_NEAREST_PIECES = 4


def offers(view: Skirmish, team: str) -> list[Offer]:
    """`view` is that of the team's own side."""
    side = view.teams[team].side
    enemies = sorted(view.teams_of(view.setup.opponent(side)), key=lambda enemy: view.gap(team, enemy))
    markers = enemy_markers(view, team)
    friends = [
        unit for unit in view.survivors if view.units[unit].side == side and not view.units[unit].leader
    ]

    def check(order: Action) -> Refusal | None:
        return refusal_of(lambda: Acting(view.teams[team].unit).judge(view, order))

    def able_to_move() -> None:
        require_free_to_move(view, team)
        require_pa(view, team, view.rules.least_move_cost, "B6")

    def able_to_cross() -> None:
        require_free_to_move(view, team)
        require_pa(view, team, 1)

    def offer(
        action: str, require: Callable[[], object], orders: Mapping[str, Action], none: Refusal
    ) -> Offer:
        refusal = refusal_of(require)
        return Offer(action, refusal) if refusal else Offer(action, none, orders, check)

    openings, obstacles = _nearest_pieces(view, team)
    return [
        Offer("move", refusal_of(able_to_move)),
        offer("enter", able_to_cross, _crossings(team, openings), Refusal("B9", "nothing-to-enter")),
        offer("climb", able_to_cross, _crossings(team, obstacles), Refusal("B7", "nothing-to-climb")),
        offer(
            "shoot",
            lambda: require_free_to_fire(view, team),
            {target: Shoot(target, unit=team) for target in (*enemies, *markers)},
            Refusal("B11", "no-enemy"),
        ),
        offer(
            "assault",
            lambda: require_free_to_assault(view, team),
            {target: Assault(target, unit=team) for target in enemies},
            Refusal("B10", "no-enemy"),
        ),
        offer(
            "spot",
            lambda: require_able(view, team, view.rules.spot_cost),
            {marker: Spot(marker, unit=team) for marker in markers},
            Refusal("B15", "no-marker"),
        ),
        Offer("hide", None, {team: Camouflage(unit=team)}, check),
        Offer("rally", None, {team: Rally(unit=team)}, check),
        offer(
            "command",
            lambda: require_commander(view, team),
            {unit: Command(unit, 1, unit=team) for unit in friends},
            Refusal("B5", "nobody-to-command"),
        ),
    ]


def _crossings(team: str, pieces: Iterable[str]) -> dict[str, Action]:
    return {piece: Cross(piece, unit=team) for piece in pieces}


def _nearest_pieces(view: Skirmish, team: str) -> tuple[list[str], list[str]]:
    """Those that would be crossed by an opening, and those that would be climbed."""
    openings: dict[str, None] = {}
    obstacles: dict[str, None] = {}
    gates = [gate for piece in view.setup.table.pieces for gate in gates_of(piece)]
    for gate in sorted(gates, key=lambda gate: gate_gap(view, team, gate)):
        chosen = openings if gate.opening else obstacles
        if len(chosen) < _NEAREST_PIECES:
            try:
                used = gate_in_contact(view, team, gate.piece)
            except Refusal:
                used = gate
            if bool(used.opening) == bool(gate.opening):
                chosen[gate.piece.id] = None
    return list(openings), list(obstacles)
