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
    def lacks_authors(self) -> bool:
        return self.acts.is_gap or "all" in self.acts.missing_layers.split()

    @property
    def caveats(self) -> str:
        """In the words that the printed table, waves.csv and load.R share."""
        found = {
            "cut short": self.is_cut_short,
            "hours missing": self.coverage.is_gap,
            "authors unknown": self.lacks_authors,
        }
        return "; ".join(caveat for caveat, is_so in found.items() if is_so)
