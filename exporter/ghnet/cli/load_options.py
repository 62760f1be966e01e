"""What a load is asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ghnet.periods import Period


@dataclass(frozen=True)
class LoadOptions:
    paths: Sequence[Path] = ()
    repositories: Sequence[str] = ()
    period: Period = field(default_factory=Period)
    keep_downloads: Path | None = None
    reload: bool = False
    dry_run: bool = False
    is_simulated: bool = False
    must_see_repositories: bool = False
    ids: Sequence[str] = ()
    """More repositories, by id in digits. A name that is never seen is then no surprise."""
    forks_only: bool = False
    """Keep only the events that tell of forks. For a warehouse that is set aside for a ranking."""
