"""The `ghnet` command."""

import atexit
import gc
import io
import sys

from ghnet.workspace.own_process import tune


def main() -> None:
    tune()
    atexit.register(gc.freeze)
    # Piped listings are the same bytes everywhere. Windows would use its ANSI code page, and other line ends.
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors, newline="\n")
    try:
        # Imported here, so that Ctrl-C during the imports is as quiet as any other.
        from ghnet.cli.app import run

        run()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
