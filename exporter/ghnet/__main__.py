"""The `ghnet` command."""

import atexit
import gc
import os

from ghnet.cli.app import run


def main() -> None:
    # NumPy would start a spinning thread per core in every process, for algebra that ghnet does not do.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports and rows make many objects and few cycles.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    run()


if __name__ == "__main__":
    main()
