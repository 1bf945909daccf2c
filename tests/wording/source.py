"""The product's source, parsed once for the tests that read it."""

import ast
import gc
from collections import defaultdict
from functools import cache
from pathlib import Path

import vtt

SOURCE = Path(vtt.__file__).parent


@cache
def _nodes_of(path):
    # So many small objects would set the collector off again and again, now and in later tests.
    gc.disable()
    by_kind = defaultdict(list)
    try:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            by_kind[type(node)].append(node)
    finally:
        gc.freeze()
        gc.enable()
    return by_kind


def nodes(kind, *folders):
    """Each node of that kind, with its file; only under those folders, if any is given."""
    assert all((SOURCE / folder).is_dir() for folder in folders)
    paths = (path for folder in folders or [""] for path in (SOURCE / folder).rglob("*.py"))
    return [(path, node) for path in paths for node in _nodes_of(path)[kind]]


def called(call):
    return getattr(call.func, "attr", getattr(call.func, "id", ""))
