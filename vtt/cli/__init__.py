"""The command line."""

import gc
import os

# Its arrays are small, so numpy's threads would only slow the start.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Importing makes many objects and no garbage. Frozen, they never lengthen a collection again.
gc.disable()

from vtt.cli.root import main  # noqa: E402

gc.freeze()
gc.enable()

__all__ = ["main"]
