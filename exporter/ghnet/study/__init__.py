"""What each command does, and in which order. `api.Study` is the way in."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if not TYPE_CHECKING:

    def __getattr__(name):
        """Imports a job's module on first use, so that no command waits for the libraries of all the others."""
        if not find_spec(f"{__name__}.{name}"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return import_module(f"{__name__}.{name}")
