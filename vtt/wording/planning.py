"""The planner's words for a watcher, and for what it makes of a spot."""

from collections.abc import Sequence

from vtt.analysis.planning.fire_model import RangeBand
from vtt.analysis.planning.probes import Verdict
from vtt.engine.fire.aiming import Gun
from vtt.engine.setup import Setup
from vtt.geometry.points import Point
from vtt.wording.language import _
from vtt.wording.names import Names
from vtt.wording.numbers import decimal, measured_length, stated_length


def watcher_letter(index: int) -> str:
    """The letter that labels a watcher: A to Z, and then A2."""
    return chr(ord("A") + index % 26) + (str(index // 26 + 1) if index >= 26 else "")


def longest_gun(guns: Sequence[Gun]) -> Gun:
    """The gun with the longest range."""
    return max(guns, key=lambda gun: gun.range)


def gun_text(setup: Setup, gun: Gun) -> str:
    """A gun's arc and range."""
    reach = stated_length(setup, gun.range)
    if gun.arc is None:
        return _("All round · {range}", range=reach)
    return _("{arc}° arc · {range}", arc=decimal(gun.arc, "0.#"), range=reach)


def band_text(setup: Setup, band: RangeBand) -> str:
    """What a range band does, and where it ends or begins."""
    reach = stated_length(setup, band.gun.range)
    if band.kind == "long":
        return _("Long range beyond {range}", range=reach)
    return _("Double shots within {range}", range=reach)


def verdict_text(names: Names, verdict: Verdict) -> str:
    """Whether a watcher can fire at a spot, and if not, why."""
    distance = measured_length(names.position.setup, verdict.distance)
    match verdict.kind:
        case "clear":
            return _("Clear, {distance}", distance=distance)
        case "outside-arc":
            return _("Sees it, outside its arc")
        case "forbidden":
            return _("A special rule forbids the shot")
        case "out-of-range":
            return _("Out of range, {distance}", distance=distance)
    return _(
        "Blocked: {blockers}", blockers=", ".join(dict.fromkeys(map(names.terrain, verdict.line.blockers)))
    )


def offsets_text(setup: Setup, at: Point) -> str:
    """A point's distance from the two nearest edges, as one would measure it on a real table."""
    (x, y), table = at, setup.table
    across, down = (
        measured_length(setup, min(n, size - n)) for n, size in ((x, table.width), (y, table.height))
    )
    first = (
        _("{length} from the left edge", length=across)
        if 2 * x <= table.width
        else _("{length} from the right edge", length=across)
    )
    second = (
        _("{length} from the top edge", length=down)
        if 2 * y <= table.height
        else _("{length} from the bottom edge", length=down)
    )
    return f"{first} · {second}"
