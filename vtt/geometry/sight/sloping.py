"""The search for a clear line from the top of one base to the top of a lower one.

Along a given line of the plan, the higher figure does best to look from its front edge. So a line is three
numbers: how far aside it passes each centre, and how far back on the lower base it ends. Which walls it meets
changes only at the lines that graze corners, and those are all tried. Between them its clearance changes
smoothly, and is climbed from the best of them.
"""

import math
from collections.abc import Callable
from itertools import product

import numpy as np

from vtt.geometry.bases import Footprint
from vtt.geometry.edges import HAIR, gaps_to, unit_vectors
from vtt.geometry.points import Floats, Point, dot
from vtt.geometry.sight.tangents import chords, grazing_lines

_ACROSS = np.sin(np.linspace(-math.pi / 2, math.pi / 2, 7)) * (1 - 1e-6)
_BACK = (0.0, 1.0)
_CLIMBS, _STARTS, _GUIDES = 6, 3, 12
_SHARES = np.array([0.5, 0.2, 0.05])
_STEPS = np.array([step for step in product((-1, 0, 1), repeat=3) if any(step)], dtype=float)


def sloping_line(
    high: Footprint,
    low: Footprint,
    edges: Floats,
    clearance: Callable[[Floats, Floats], Floats],
    slack: float,
) -> tuple[Point, Point] | None:
    """The ends of a line whose `clearance` is positive, if one is found.

    `edges` are those that lines may meet. Where no line comes within `slack` of clearing, none is refined.
    """
    frame = _Frame(high, low)
    lines = np.array([(*aside, back) for aside in frame.first_tries(edges).tolist() for back in _BACK])
    size = np.array([high.base.radius, low.base.radius, 1]) / 4
    kept, worths = np.zeros((0, 3)), np.zeros(0)
    for _climb in range(_CLIMBS + 1):
        lines, starts, ends = frame.stretches(lines)
        own = clearance(starts, ends)
        if len(own) and own[best := int(own.argmax())] > HAIR:
            return tuple(starts[best].tolist()), tuple(ends[best].tolist())
        kept, worths = np.concatenate([kept, lines]), np.concatenate([worths, own])
        _, order = np.unique(-worths.clip(-1e9).round(9), return_index=True)
        kept, worths = kept[order[:_GUIDES]], worths[order[:_GUIDES]]
        if not len(worths) or worths[0] < -slack:
            break
        # Lines between two that pass a corner on the same side pass it on that side too.
        towards = kept[:_STARTS, None, None] + _SHARES[:, None] * (kept[:, None] - kept[:_STARTS, None, None])
        lines = np.concatenate(
            [towards.reshape(-1, 3), (kept[:_STARTS, None] + _STEPS * size).reshape(-1, 3)]
        )
        lines[:, 2] = lines[:, 2].clip(0, 1)
        size, slack = size / 2.5, slack / 2
    return None


class _Frame:
    """The axes of two bases: `along` from the high one's centre to the low one's, and `across`."""

    def __init__(self, high: Footprint, low: Footprint) -> None:
        self._bases = high, low
        self._centres = np.array([high.at, low.at])
        self._along = unit_vectors(self._centres[1] - self._centres[0])
        self._across = self._along[::-1] * (-1, 1)

    def first_tries(self, edges: Floats) -> Floats:
        """Lines as how far aside they pass the two centres: a fan, and those by the corners."""
        high, low = self._bases
        reach = [
            base.base.rounding + np.abs((base.corners() - base.at) @ self._across).max()
            for base in self._bases
        ]
        fan = np.array(list(product(_ACROSS * reach[0], _ACROSS * reach[1])))
        normals, offsets = grazing_lines(high, low, edges)
        slants = normals @ self._across
        usable = np.abs(slants) > 1e-3
        grazing = (offsets[usable, None] - normals[usable] @ self._centres.T) / slants[usable, None]
        # A notch in a crest can be seen through, though no line grazes it.
        corners = edges[:, 0][gaps_to(self._centres[:1], self._centres[1:], edges[:, 0])[0] <= max(reach)]
        aside = (corners - high.at) @ self._across
        return np.concatenate([fan, grazing, np.column_stack([aside, aside])])

    def stretches(self, lines: Floats) -> tuple[Floats, Floats, Floats]:
        """Those of the lines that meet both bases, with their starts and their ends."""
        first, second = (self._centres[end] + lines[:, end, None] * self._across for end in (0, 1))
        along = unit_vectors(second - first)
        normals = along[:, ::-1] * (1, -1)
        offsets = dot(normals, first)
        (enters, front), (near, far) = (
            chords(base.corners()[None], np.array([base.base.rounding]), normals, offsets)
            for base in self._bases
        )
        meets = (enters <= front) & (near <= far)
        lines, along, foot = lines[meets], along[meets], (normals * offsets[:, None])[meets]
        end = near[meets] + lines[:, 2] * (far[meets] - near[meets])
        return lines, foot + along * front[meets, None], foot + along * end[:, None]
