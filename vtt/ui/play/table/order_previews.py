"""What an order would do, as far as that can be drawn before any die is rolled."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from vtt.engine.movement.paths import figures_of, pose_at
from vtt.engine.orders import Action, Deploy, Move, Order, Paths, Places, React, Remove, Shoot
from vtt.engine.position import Position
from vtt.engine.special.using import Use
from vtt.geometry.points import Point, Pose
from vtt.geometry.tracks import Track


@dataclass(frozen=True)
class OrderPreview:
    """Who acts on whom, the `ends` where figures would stand, and their `tracks` there.

    `spots` are the points that it is aimed at.
    """

    actors: Sequence[str] = ()
    targets: Sequence[str] = ()
    ends: Mapping[str, Pose] = field(default_factory=dict)
    tracks: Mapping[str, Track] = field(default_factory=dict)
    spots: Sequence[Point] = ()

    @classmethod
    def along(cls, tracks: Mapping[str, Track], targets: Sequence[str] = ()) -> "OrderPreview":
        """The preview of figures that follow these tracks."""
        return cls((), targets, {name: track.at(1) for name, track in tracks.items()}, tracks)


def actors_of(view: Position, order: Action) -> Sequence[str]:
    """The unit that the order names, or else the active ones."""
    return [order.unit] if order.unit else view.active


def move_preview(view: Position, paths: Paths, targets: Sequence[str] = ()) -> OrderPreview:
    """The preview of a move. It has the figures that stay too, so that coherency is drawn for whole teams."""
    tracks, teams = {}, list(dict.fromkeys(view.figures[name].team for name in paths))
    for name, footprint in figures_of(view, teams).items():
        poses = [footprint.pose]
        for place in paths.get(name, ()):
            poses.append(pose_at(place, poses[-1].facing))
        tracks[name] = view.movement_terrain(name).ground.track(poses)
    return OrderPreview.along(tracks, targets)


def placement_preview(view: Position, at: Places) -> OrderPreview:
    """The preview of figures being put on the table."""
    sides, figures = view.setup.side, view.figures
    return OrderPreview(
        ends={name: pose_at(place, sides[figures[name].side].forward) for name, place in at.items()}
    )


def preview_of(view: Position, order: Order) -> OrderPreview:
    """The preview of an order that both games share. It is empty for any other."""
    match order:
        case Move(paths=paths):
            return move_preview(view, paths)
        case Deploy(at=at) if at:
            return placement_preview(view, at)
        case Shoot(target=target):
            return OrderPreview(actors_of(view, order), [target])
        case React(units=units) if units:
            return OrderPreview(units, view.active)
        case Remove(figures=figures):
            return OrderPreview(figures)
        case Use(target=aimed_at, at=spot):
            spots = [pose_at(spot, 0).at] if spot else []
            return OrderPreview(actors_of(view, order), [aimed_at] if aimed_at else [], spots=spots)
        case Action():
            return OrderPreview(actors_of(view, order))
    return OrderPreview()
