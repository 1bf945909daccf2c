"""The previews of this game's own orders."""

from vtt.engine.orders import Leave, Order
from vtt.games.action_points.rules.camouflage.spotting import Spot
from vtt.games.action_points.rules.melee.assault import Assault, judge_assault
from vtt.games.action_points.rules.movement.crossing import Cross, judge_crossing
from vtt.games.action_points.rules.movement.leaving import judge_leaving
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.turn.activation import Command
from vtt.ui.play.table.order_previews import OrderPreview, actors_of, move_preview, preview_of


def preview_order(view: Skirmish, order: Order) -> OrderPreview:
    """What to show on the table for an order that has not been given yet."""
    match order:
        case Assault(unit=str(team), target=target, paths=paths):
            return OrderPreview.along(judge_assault(view, team, target, paths).tracks, [target])
        case Cross(unit=str(team), terrain=terrain, at=at):
            poses = judge_crossing(view, team, terrain, at).poses
            return move_preview(view, {name: [pose] for name, pose in poses.items()})
        case Leave(unit=str(team)):
            return OrderPreview.along(judge_leaving(view, team)[0].tracks)
        case Spot(target=target) | Command(target=target):
            return OrderPreview(actors_of(view, order), [target])
    return preview_of(view, order)
