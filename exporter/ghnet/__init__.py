"""Networks of who works with whom on GitHub. Start with `ghnet.Study`, as docs/tasks/python.md shows."""

from importlib import import_module
from typing import TYPE_CHECKING

from ghnet.errors import Busy, GhnetError
from ghnet.version import __version__ as __version__

if TYPE_CHECKING:
    from ghnet.study.api import Study
    from ghnet.study.networks import StudyNetwork
    from ghnet.study.reports import (
        BundleReport,
        CommandReport,
        CommunitiesReport,
        CrawlReport,
        DemoReport,
        EnrichReport,
        ExportReport,
        ForgetReport,
        GraphReport,
        HistoryReport,
        Listing,
        LoadReport,
        MiningReport,
        NetworkList,
        Notice,
        PageReport,
        RunningExplorer,
        SyncReport,
        TallyReport,
    )

__all__ = [
    "BundleReport",
    "Busy",
    "CommandReport",
    "CommunitiesReport",
    "CrawlReport",
    "DemoReport",
    "EnrichReport",
    "ExportReport",
    "ForgetReport",
    "GhnetError",
    "GraphReport",
    "HistoryReport",
    "Listing",
    "LoadReport",
    "MiningReport",
    "NetworkList",
    "Notice",
    "PageReport",
    "RunningExplorer",
    "Study",
    "StudyNetwork",
    "SyncReport",
    "TallyReport",
]


def __getattr__(name: str) -> object:
    """Names are imported on first use, so that `ghnet --help` and the worker processes start quickly."""
    if name not in __all__:
        raise AttributeError(f"module 'ghnet' has no attribute {name!r}")
    home = {"Study": "study.api", "StudyNetwork": "study.networks"}.get(name, "study.reports")
    return getattr(import_module(f"ghnet.{home}"), name)


def __dir__() -> list[str]:
    return __all__
