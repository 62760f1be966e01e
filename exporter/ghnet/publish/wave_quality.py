"""What a reader must know about a wave before trusting its ties."""

from dataclasses import dataclass

from ghnet.publish.coverage import Coverage
from ghnet.publish.wave_acts import WaveActs
from ghnet.publish.waves import Wave


@dataclass(frozen=True)
class WaveQuality:
    wave: Wave
    coverage: Coverage
    acts: WaveActs
    is_cut_short: bool
    """It is shorter than its unit. A static wave has no unit, and never is."""

    @property
    def share(self) -> float | None:
        return None if self.coverage.share is None else round(self.coverage.share, 4)

    @property
    def lacks_authors(self) -> bool:
        return self.acts.is_gap or "all" in self.acts.missing_layers.split()

    def is_gap(self, *rules: str) -> bool:
        """Whether the ties under any of the rules are too incomplete to be measured."""
        return self.coverage.is_gap or self.lacks_authors or ("reply" in rules and self.acts.lacks_conversations)

    @property
    def caveats(self) -> str:
        """In the words that the printed table, waves.csv and load.R share."""
        found = {
            "cut short": self.is_cut_short,
            "hours missing": self.coverage.is_gap,
            "authors unknown": self.lacks_authors,
            "replies unknown": self.acts.lacks_conversations,
        }
        return "; ".join(caveat for caveat, is_so in found.items() if is_so)
