"""How much to ask of GitHub in one call."""

from dataclasses import dataclass, field

_MOST_PATIENCE = 64


@dataclass
class BatchSize:
    """It shrinks when a call fails, and grows back, since most failures pass and say nothing of the size."""

    most: int
    least: int
    now: int = field(init=False)
    _before_growing: int | None = None
    """While a larger size is on trial, the one that last worked."""
    _has_just_failed: bool = False
    _passes: int = 0
    _patience: int = 1
    """The passes to wait for before growing. It doubles with each trial that fails."""

    def __post_init__(self) -> None:
        self.now, self.least = self.most, min(self.least, self.most)

    def failed(self, size: int) -> None:
        if self._before_growing and size > self._before_growing:
            self.now, self._patience = self._before_growing, min(2 * self._patience, _MOST_PATIENCE)
        else:
            self.now = max(min(self.now, size // 2 if self._has_just_failed else size * 4 // 5), self.least)
        self._before_growing, self._has_just_failed, self._passes = None, True, 0

    def passed(self, size: int) -> None:
        self._has_just_failed = False
        if size < self.now:
            return
        if self._before_growing:
            self._before_growing, self._patience = None, 1
        self._passes += 1
        if self._passes >= self._patience and self.now < self.most:
            self._before_growing, self._passes, self.now = self.now, 0, min(2 * self.now, self.most)
