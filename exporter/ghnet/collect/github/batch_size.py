"""How much to ask of GitHub in one call."""

from dataclasses import dataclass, field

_MOST_PATIENCE = 64


@dataclass
class BatchSize:
    """It shrinks when calls keep failing, and grows back, since most failures pass and say nothing of the size."""

    most: int
    least: int
    now: int = field(init=False)
    _before_trial: int | None = None
    """While a larger size is on trial, the one that last worked."""
    _failed_trial: int = 0
    _failures: int = 0
    _passes: int = 0
    _patience: int = 1
    """The passes to wait for before a trial. It doubles with each trial that fails."""

    def __post_init__(self) -> None:
        self.now, self.least = self.most, min(self.least, self.most)

    def failed(self, size: int) -> None:
        if self._before_trial and size > self._before_trial:
            self.now, self._failed_trial = self._before_trial, size
            self._patience = min(2 * self._patience, _MOST_PATIENCE)
        else:
            self._failures += 1
            share = {1: 1, 2: 0.8}.get(self._failures, 0.5)
            self.now = self.now if share == 1 else max(min(self.now, int(size * share)), self.least)
        self._before_trial, self._passes = None, 0

    def passed(self, size: int) -> None:
        if size < self.now:
            return
        self._before_trial, self._failures, self._passes = None, 0, self._passes + 1
        if self.now == self.most:
            self._failed_trial, self._patience = 0, 1
        elif self._passes >= self._patience:
            # Halfway to the size that failed, while that is worth a call. After that the limit may have gone.
            is_room = self._failed_trial > 1.1 * self.now
            larger = (self.now + self._failed_trial + 1) // 2 if is_room else min(2 * self.now, self.most)
            self._before_trial, self._passes, self.now = self.now, 0, larger
