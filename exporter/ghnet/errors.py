"""The error that users see."""

from collections.abc import Iterator
from contextlib import contextmanager


class GhnetError(Exception):
    """A failure that the user can act on. The message gives the cause and the next step."""


class Busy(GhnetError):
    """Another command is writing to the workspace. Trying again later will do."""


@contextmanager
def plain_errors() -> Iterator[None]:
    """Turns what the system refuses, such as a full disk, into a GhnetError."""
    try:
        yield
    except BrokenPipeError:
        # Whoever reads the caller's output has all that they want, which is no failure.
        raise
    except OSError as error:
        where = f": {error.filename}" if error.filename else ""
        raise GhnetError(f"{error.strerror or error}{where}.") from error
    except RuntimeError as error:
        # While it writes, DuckDB answers Ctrl-C with this error of its own.
        if str(error) == "Query interrupted":
            raise KeyboardInterrupt from None
        raise
