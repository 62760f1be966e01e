"""What an export is asked for."""

from dataclasses import dataclass, field

from ghnet.periods import Period


@dataclass(frozen=True)
class ExportOptions:
    period: Period = field(default_factory=Period)
    bots: bool = False
    allow_gaps: bool = False
