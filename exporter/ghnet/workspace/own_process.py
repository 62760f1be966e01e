"""What ghnet changes in a process that is its own, the command line's or a worker's, and in no other."""

import gc
import os
import sys
from types import ModuleType


def tune() -> None:
    # NumPy would start a spinning thread per core in every process, for algebra that ghnet does not do.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports and rows make many objects and few cycles.
    gc.set_threshold(50_000)
    # igraph would import matplotlib, which takes as long as a small export. ghnet draws nothing through igraph.
    finder = sys.modules["igraph.drawing.matplotlib.utils"] = ModuleType("utils")
    vars(finder)["find_matplotlib"] = _no_matplotlib


def _no_matplotlib() -> tuple[object, object]:
    missing = sys.modules["igraph.drawing.utils"].FakeModule("ghnet does not draw through igraph.")
    return missing, missing
