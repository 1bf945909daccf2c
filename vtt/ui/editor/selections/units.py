"""A selected unit, or one figure of it, and putting a unit down."""

import math
from collections.abc import Mapping
from functools import partial

from vtt.analysis.placing import bunched
from vtt.drawing.canvas.palette import BRASS, EXPOSED
from vtt.drawing.table.overlays import draw_halo
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.troops import draw_base
from vtt.engine.movement.paths import bystanders, overlapped
from vtt.engine.position import Position
from vtt.files.editing.available_units import Force, forces_in, with_units_added
from vtt.files.editing.transforms import Transform, sliding, turning
from vtt.files.editing.units import (
    figure_entries,
    poses_in,
    unit_entry,
    with_figures,
    with_poses,
    with_unit,
    with_unit_off_table,
    without_figures,
    without_unit,
)
from vtt.files.scenarios.drafts import Document
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Point, Pose, centre
from vtt.ui.editor.rows import RowLayout
from vtt.ui.editor.selections.handles import turn_buttons, turn_handle
from vtt.ui.editor.selections.selection import Handle, Selection
from vtt.ui.editor.state import EditorState
from vtt.ui.editor.tools.placing import PlacingTool
from vtt.ui.editor.tools.texts import reworded
from vtt.ui.editor.unit_states import unit_state_editor_of
from vtt.ui.widgets.controls import Button
from vtt.wording.heights import storey_name
from vtt.wording.language import _, localised
from vtt.wording.phrasebook import names_for


def figure_at(editor: EditorState, point: Point) -> str | None:
    spot = Footprint.point(point).core()
    distances = {
        name: base.distance_to(spot)
        for name, base in editor.position.footprints.items()
        if math.dist(base.at, point) < 2 * base.base.radius
    }
    return min(
        (name for name, gap in distances.items() if gap <= editor.camera.length_of(3)),
        key=distances.__getitem__,
        default=None,
    )


def unit_at(editor: EditorState, point: Point) -> "UnitSelection | None":
    """The unit under a point; or that figure alone, if one of the unit's is selected alone already."""
    if not (figure := figure_at(editor, point)):
        return None
    unit, selected = editor.position.figures[figure].unit, editor.selection
    singly = isinstance(selected, UnitSelection) and selected.unit == unit and selected.figure
    return UnitSelection(editor, unit, figure if singly else None)


def _has_room(position: Position, others: Mapping[str, Footprint], name: str, base: Footprint) -> bool:
    solids = position.movement_terrain(name).solids
    return (
        solids.on_table(base)
        and not solids.hit(base)
        and not overlapped(base, others, position.setup.rules.tolerance)
    )


def _draw_ghosts(pen: Pen, position: Position, poses: Mapping[str, Pose]) -> None:
    """Draws figures where they would stand, with a red ring round those that have no room."""
    others = bystanders(position, poses)
    for name, pose in poses.items():
        draw_base(pen, position, name, pose, "ghost")
        base = Footprint(position.figures[name].profile.base, pose)
        if not _has_room(position, others, name, base):
            pen.outline(base.outline(), EXPOSED, 3, dash=(3, 5))


def _moved_poses(poses: Mapping[str, Pose], motion: Transform, degrees: float = 0) -> dict[str, Pose]:
    """The poses moved by `motion`, and turned by `degrees`."""
    return {name: Pose(*motion(pose.at), pose.facing + degrees) for name, pose in poses.items()}


def add_unit(editor: EditorState, index: int, force: Force, unit: str) -> None:
    """Adds a unit of a force to a side, selects it, and starts putting it down."""
    entries = [entry for entry in force.units if entry["id"] == unit][:1]
    if editor.change(
        unit_state_editor_of(editor).welcomed(with_units_added(editor.draft, index, force, entries))
    ):
        troops = UnitSelection(editor, editor.document["sides"][index]["units"][-1]["id"])
        editor.select(troops)
        troops.put_down()


class UnitSelection(Selection):
    """A selected unit, or one `figure` of it."""

    def __init__(self, editor: EditorState, unit: str, figure: str | None = None) -> None:
        self.editor = editor
        self.unit, self.figure = unit, figure

    def exists(self) -> bool:
        position = self.editor.position
        self.figure = self.figure if self.figure in position.figures else None
        return self.unit in position.units

    def covers(self, point: Point) -> bool:
        return figure_at(self.editor, point) in self._poses()

    def moved(self, start: Point, end: Point) -> Document:
        slide = sliding(self.editor.rounded(start), self.editor.rounded(end))
        return with_poses(self.editor.written_out, self.unit, _moved_poses(self._poses(), slide))

    def turned(self, degrees: float) -> Document:
        if not (poses := self._poses()):
            return self.editor.document
        turn = turning(centre(pose.at for pose in poses.values()), degrees)
        return with_poses(self.editor.written_out, self.unit, _moved_poses(poses, turn, degrees))

    def handles(self) -> list[Handle]:
        if not (bases := self._bases()):
            return []
        pivot = centre(base.at for base in bases)
        return [
            turn_handle(
                self.editor,
                self,
                pivot,
                bases[0].pose.facing,
                max(math.dist(pivot, b.at) + b.base.radius for b in bases),
            )
        ]

    def draw(self, pen: Pen, preview: Document | None) -> None:
        draw_halo(pen, self._bases(), BRASS, dashed=bool(preview))
        if preview:
            poses = poses_in(preview, self.unit)
            _draw_ghosts(pen, self.editor.position, {name: poses[name] for name in self._poses()})

    def delete(self) -> None:
        document, figure = self.editor.written_out, self.figure
        self.figure = None
        self.editor.temporary_tool = None
        self.editor.change(
            without_figures(document, self.unit, [figure]) if figure else without_unit(document, self.unit)
        )

    def copy(self) -> None:
        position = self.editor.position
        force = next(
            force
            for force in forces_in(self.editor.draft)
            if any(entry["id"] == self.unit for entry in force.units)
        )
        add_unit(
            self.editor, list(position.setup.side).index(position.units[self.unit].side), force, self.unit
        )

    def put_down(self) -> None:
        """Starts the tool that puts the whole unit on the table."""
        if self.unit in self.editor.position.survivors:
            self.editor.set_temporary_tool(_UnitPlacingTool(self.editor, self.unit))

    def fill(self, layout: RowLayout) -> None:
        editor, unit, game = self.editor, self.unit, unit_state_editor_of(self.editor)
        figures, name = editor.position.survivors.get(unit, []), editor.position.units[unit].name
        layout.title(localised(name))
        layout.note(f"{game.summary(unit)} · {game.whereabouts(unit)}")
        written = unit_entry(editor.written_out, unit).get("name")
        layout.entry(
            "unit-name",
            _("Name"),
            localised(name),
            lambda words: editor.change(with_unit(editor.written_out, unit, name=reworded(written, words))),
            30,
        )
        game.fill_unit(layout, unit)
        game.fill_part_in_mission(layout, unit)
        layout.heading(_("Position"))
        layout.buttons(
            Button(
                "put-down",
                _("Put it on the table"),
                self.put_down,
                icon="deploy",
                style="chosen" if editor.temporary_tool else "plain",
            )
        )
        placed = any(name in editor.position.poses for name in figures)
        leave = (
            self._take_off_table
            if editor.temporary_tool or placed or editor.position.held_back(unit)
            else None
        )
        layout.buttons(Button("leave-to-deploy", _("Leave it to deploy in play"), leave, icon="reserve"))
        if editor.temporary_tool or self._poses():
            layout.buttons(*turn_buttons(editor.turn))
        self._fill_storey(layout)
        if len(figures) > 1:
            names = names_for(editor.position)
            parts = {"": _("The whole unit"), **{figure: names.of(figure) for figure in figures}}
            layout.heading(_("Selected"))
            layout.pick(
                "figure", "", parts, self.figure or "", lambda figure: setattr(self, "figure", figure or None)
            )
        if self.figure or len(figures) == 1:
            game.fill_figure(layout, self.figure or figures[0])
        if self.figure:
            layout.buttons(self.delete_button())
        else:
            layout.buttons(self.copy_button(), self.delete_button())

    def _fill_storey(self, layout: RowLayout) -> None:
        """T13: adds the choice of storey, if the selected figures have a floor or are said to be on one."""
        editor, position, document = self.editor, self.editor.position, self.editor.written_out
        entries = figure_entries(unit_entry(document, self.unit))
        names = [name for name in self._poses() if name in entries]
        tops = {
            name: position.setup.top_floor(position.footprints[name]) * position.climbs(name)
            for name in names
        }
        level = max((entries[name].get("level", 0) for name in names), default=0)

        def choose(new: int) -> None:
            editor.change(
                with_figures(document, self.unit, {n: {"level": min(new, tops[n]) or None} for n in names})
            )

        if top := max([level, *tops.values()]):
            layout.pick(
                "storey", _("Storey"), {each: storey_name(each) for each in range(top + 1)}, level, choose
            )

    def _take_off_table(self) -> None:
        """Takes the unit off the table, to be deployed in play."""
        self.editor.temporary_tool = None
        self.editor.change(with_unit_off_table(self.editor.written_out, self.unit))

    def _poses(self) -> dict[str, Pose]:
        position = self.editor.position
        names = [self.figure] if self.figure else position.survivors.get(self.unit, [])
        return {name: position.poses[name] for name in names if name in position.poses}

    def _bases(self) -> list[Footprint]:
        return [self.editor.position.footprints[name] for name in self._poses()]


class _UnitPlacingTool(PlacingTool):
    """The temporary tool that puts a unit down in a bunch."""

    def __init__(self, editor: EditorState, unit: str) -> None:
        super().__init__(editor)
        self._unit, self._figures = unit, editor.position.survivors[unit]
        self._bunch = bunched(editor.position, self._figures, (0, 0), {})

    def hint(self) -> str:
        return _("Click where the unit stands. R turns it, and Esc leaves it where it was.")

    def draw(self, pen: Pen) -> None:
        if self.editor.pointer:
            _draw_ghosts(
                pen, self.editor.position, _moved_poses(self._bunch, sliding((0, 0), self.editor.pointer))
            )

    def turn(self, degrees: float) -> bool:
        self._bunch = _moved_poses(self._bunch, turning((0, 0), degrees), degrees)
        return True

    def click(self, point: Point) -> None:
        """Puts the unit there. Figures that have no room move aside."""
        editor, position, site = self.editor, self.editor.position, self.editor.rounded(point)
        poses = _moved_poses(self._bunch, sliding((0, 0), site))
        fits = partial(_has_room, position, bystanders(position, self._figures))
        if not all(
            fits(name, Footprint(position.figures[name].profile.base, pose)) for name, pose in poses.items()
        ):
            poses = bunched(
                position, self._figures, site, {name: pose.facing for name, pose in poses.items()}, fits
            )
        editor.temporary_tool = None
        editor.change(with_poses(editor.written_out, self._unit, poses))
