"""The `ghnet` command."""

import atexit
import gc
import io
import os
import sys
from types import ModuleType


def main() -> None:
    # NumPy would start a spinning thread per core in every process, for algebra that ghnet does not do.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports and rows make many objects and few cycles.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    _keep_matplotlib_from_igraph()
    # Piped listings are the same bytes everywhere. Windows would use its ANSI code page, and other line ends.
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors, newline="\n")
    try:
        # Imported here, so that Ctrl-C during the imports is as quiet as any other.
        from ghnet.cli.app import run

        run()
    except KeyboardInterrupt:
        sys.exit(130)


def _keep_matplotlib_from_igraph() -> None:
    """igraph would import it, which takes as long as a small export. ghnet draws nothing through igraph."""

    def find_matplotlib() -> tuple[object, object]:
        missing = sys.modules["igraph.drawing.utils"].FakeModule("The command line does not draw through igraph.")
        return missing, missing

    finder = sys.modules["igraph.drawing.matplotlib.utils"] = ModuleType("utils")
    vars(finder)["find_matplotlib"] = find_matplotlib


if __name__ == "__main__":
    main()
