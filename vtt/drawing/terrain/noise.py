"""Randomness that is fixed to the table, so that the art is the same in every tile and at every zoom."""

import math

import numpy as np
from numpy.typing import NDArray

from vtt.drawing.terrain.patch import Box, Patch, Raster, resampled
from vtt.geometry.points import Floats


def hashed(columns: NDArray[np.int64], rows: NDArray[np.int64], seed: int) -> Raster:
    """A random number from 0 up to 1 for each cell, which depends only on the cell and the seed."""
    bits = columns.astype(np.uint32) * np.uint32(0x9E3779B1) + rows.astype(np.uint32) * np.uint32(0x85EBCA77)
    bits += np.uint32(seed * 0xC2B2AE3D & 0xFFFFFFFF)
    for factor in (0x7FEB352D, 0x846CA68B):
        bits ^= bits >> 15
        bits *= np.uint32(factor)
    return (bits >> 8).astype(np.float32) * np.float32(2**-24)


def noise(patch: Patch, seed: int, *octaves: tuple[float, float]) -> Raster:
    """Smooth noise at each pixel: a sum of octaves, each a (size, height) that swings that far from 0."""
    total = np.zeros((patch.height, patch.width), np.float32)
    for index, (size, height) in enumerate(octaves):
        if strength := height * patch.legibility(size):
            columns, rows = patch.xs / size + index * 0.37, patch.ys / size + index * 0.61
            across, down = (np.arange(int(cells[0]), int(cells[-1]) + 2) for cells in (columns, rows))
            nodes = (hashed(across, down[:, None], seed * 16 + index) - 0.5) * np.float32(2 * strength)
            total += resampled(nodes, columns - across[0], rows - down[0], eased=True)
    return total


def streaks(along: Raster, across: Raster, length: float, width: float, seed: int) -> Raster:
    """Streaky noise from -1 to 1: strips of `width`, each of which drifts to a new value every `length`."""
    strip = np.floor(across / width).astype(np.int64)
    place = along / length + hashed(strip, strip, seed)
    cell = np.floor(place)
    before, after = (hashed(cell.astype(np.int64) + offset, strip, seed) for offset in (0, 1))
    return np.asarray(2 * (before + (after - before) * (place - cell)) - 1, np.float32)


def random_points(box: Box, spacing: float, seed: int, stray: float = 1.0) -> tuple[Floats, Floats]:
    """A random point in each cell of a grid over `box`, and three random numbers from 0 up to 1 for each.

    A point is in the middle of its cell if `stray` is 0, and anywhere in it if that is 1.
    """
    across, down = (np.arange(math.floor(box[i] / spacing) - 1, box[i + 2] // spacing + 1) for i in (0, 1))
    columns, rows = (cells.ravel().astype(np.int64) for cells in np.meshgrid(across, down))
    randoms = np.stack([hashed(columns, rows, seed * 8 + i) for i in range(5)], axis=1).astype(np.float64)
    # Odd rows are shifted half a cell, which hides the grid.
    cells = np.stack([columns + rows % 2 / 2, rows], axis=1)
    return (cells + 0.5 + (randoms[:, :2] - 0.5) * stray) * spacing, randoms[:, 2:]
