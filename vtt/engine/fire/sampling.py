"""T8 under base sight: a move is tested at short steps, where all its figures stand at once."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from vtt.engine.fire.aiming import Gun, in_arc, in_range
from vtt.engine.position import Position
from vtt.engine.settings import TableRules
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Floats
from vtt.geometry.tracks import Track


def tested_shares(rules: TableRules, tracks: Sequence[Track], start: float, end: float) -> Floats:
    """The shares of a move to test: both ends, each bend, and one at least every `sight_step`."""
    speed, bends = 1e-9, []
    for track in tracks:
        for low, high in track.stretches(start, end):
            speed = max(speed, math.dist(track.at(low).at, track.at(high).at) / max(high - low, 1e-9))
            bends.append(high)
    even = np.linspace(start, end, math.ceil((end - start) * speed / rules.sight_step) + 1)
    shares = np.unique(np.concatenate([even, bends]))
    # Figures abreast bend together, but for rounding.
    return np.asarray(shares[np.diff(shares, append=np.inf) > 1e-10])


def counts_at(position: Position, guns: Sequence[Gun], tracks: Mapping[str, Track], shares: Floats) -> Floats:
    """How many of the figures that hold the `guns` can fire at each of the `shares`."""
    rules, blockers = position.setup.rules, position.sight_blockers_without(tracks)
    lookers = list(dict.fromkeys(gun.eye for gun in guns))
    holds = np.array([[gun.eye == looker for gun in guns] for looker in lookers])
    names = sorted(tracks, key=lambda name: math.dist(tracks[name].poses[0].at, lookers[0].footprint.at))
    able = np.zeros((len(lookers), len(shares)), dtype=bool)
    # Whoever sees one of the nearest need not look for the rest.
    for wave in filter(None, (names[:2], names[2:])):
        unsettled = np.flatnonzero(~able.all(axis=0))
        eyes = [
            position.eye(name, Footprint(position.footprints[name].base, tracks[name].at(share)))
            for share in shares[unsettled].tolist()
            for name in wave
        ]
        wanted = holds @ (in_range(rules, guns, eyes) & in_arc(rules, guns, eyes))
        wanted &= np.repeat(~able[:, unsettled], len(wave), axis=1)
        able[:, unsettled] |= (
            blockers.sees(lookers, eyes, wanted).reshape(len(lookers), -1, len(wave)).any(axis=2)
        )
    return np.asarray(able.sum(axis=0))
