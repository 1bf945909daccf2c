"""T13: the rows that set the heights of a piece, or of a scenario's own kind."""

from collections.abc import Callable

from vtt.engine.terrain import MOST_STOREYS, TerrainKind
from vtt.ui.editor.rows import RowLayout
from vtt.ui.editor.state import EditorState
from vtt.wording.language import _

_HIGHEST = 200


def fill_heights(
    layout: RowLayout,
    editor: EditorState,
    traits: TerrainKind,
    put: Callable[..., object],
    *,
    has_floor: bool,
) -> None:
    """Adds a row for each height that such terrain can have. `put` sets keys, and None takes one away."""
    unit, storey = editor.table.unit, editor.position.setup.rules.storey_height

    def optional(key: str, label: str, none: str, first: float) -> None:
        """A length that the terrain need not have. It steps up from none to `first`, and down to none."""
        value = getattr(traits, key) or 0

        def accept(length: float) -> None:
            # A piece is no lower than its top floor.
            least = max((traits.storeys - 1) * storey * (key == "height"), 0.1)
            put(**{key: max(length, least) if length else None})

        if value:
            layout.length(key, label, value, accept, (0, _HIGHEST), unit)
        else:
            layout.number(key, label, 0, accept, (0, _HIGHEST), first, unit=unit, shown=none)

    def set_storeys(storeys: float) -> None:
        # A height that was that of its storeys stays so, and one that is too low for them is raised.
        follows = (
            traits.height in (None, traits.storeys * storey) or (traits.height or 0) < (storeys - 1) * storey
        )
        roof = {"height": storeys * storey} if follows and traits.screening != "none" else {}
        put(storeys=int(storeys), **roof)

    layout.heading(_("Heights"))
    if traits.shape == "area" and traits.movement != "walled":
        optional("elevation", _("Elevation"), _("Level"), storey / 2)
    if traits.screening != "none":
        optional("height", _("Height"), _("Any"), storey)
    if has_floor and (
        traits.movement == "walled" or traits.look in ("ruin-wall", "rubble") or traits.storeys > 1
    ):
        layout.number("storeys", _("Storeys"), traits.storeys, set_storeys, (1, MOST_STOREYS), whole=True)
    if traits.screening == "unless-inside" and traits.shape == "area":
        optional("sight_depth", _("Seen into"), _("All the way"), 2 * storey)
