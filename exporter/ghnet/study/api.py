"""`Study`: each command as a method, which hands its checked options to the module that does the job."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from ghnet import study
from ghnet.errors import GhnetError, plain_errors
from ghnet.options import commands
from ghnet.options.declaring import AnyPath, read_options, taking_options
from ghnet.study import reports
from ghnet.study.command import Command, OnNotice, OnQuestion, OnTable
from ghnet.study.messages.wording import NAMED_AT_MOST
from ghnet.workspace.folder import Workspace

if TYPE_CHECKING:
    # The package imports these when they are first used.
    from ghnet.study import (  # noqa: F401
        bundling,
        cohorts,
        demo,
        exploring,
        exporting,
        fetching,
        forgetting,
        graphs,
        histories,
        libraries,
        loading,
        measuring,
        mentions,
        networks,
        ranking_download,
        reporting,
        reproducing,
        robustness,
        running,
        table_loading,
        tables,
    )


class Study:
    """A workspace. Each command is a method that prints nothing, returns a report and raises GhnetError.

    The keywords are the command's options; `--from` and `--to` are `start` and `end`. Nothing stays open between calls.
    `progress` is called with each `Notice`. `on_table` is called with the columns and rows of a command's table while
    they are being read, and the report then keeps no rows. `confirm` is asked before a download of over 100 GB, which
    then goes ahead only if it returns True.
    """

    def __init__(
        self,
        workspace: AnyPath | None = None,
        *,
        target: str | None = None,
        progress: OnNotice | None = None,
        on_table: OnTable | None = None,
        confirm: OnQuestion | None = None,
    ) -> None:
        given = read_options(commands.GlobalArguments, {"workspace": workspace, "target": target or None})
        with plain_errors():
            self.workspace, self.target = Path(os.path.realpath(given.workspace)), given.target
        if not all(callback is None or callable(callback) for callback in (progress, on_table, confirm)):
            raise GhnetError("progress, on_table and confirm take a function, such as print.")
        self._progress, self._on_table, self._confirm = progress, on_table, confirm

    def __repr__(self) -> str:
        return f"Study({str(self.workspace)!r}, target={self.target.value!r})"

    @contextmanager
    def _command(self, adds_real_data: bool = False) -> Iterator[Command]:
        command = Command(
            Workspace(self.workspace), self.target, self._progress, self._on_table, adds_real_data, self._confirm
        )
        try:
            with plain_errors():
                yield command
        except GhnetError as error:
            # No report follows, and these often hold the cause, such as why a file was not loaded.
            for notice in command.notices[-2 * NAMED_AT_MOST :]:
                error.add_note(str(notice))
            raise

    @taking_options
    def demo(self, asked: commands.DemoArguments) -> reports.DemoReport:
        with self._command() as command:
            return study.demo.demo(command, asked.out)

    @taking_options
    def run(self, asked: commands.RunArguments) -> reports.ExportReport:
        with self._command(adds_real_data=True) as command:
            return study.running.run(command, asked)

    @taking_options
    def export(self, asked: commands.ExportArguments) -> reports.ExportReport:
        with self._command() as command:
            return study.exporting.export_networks(command, asked.repositories, asked.network, asked.out)

    @taking_options
    def networks(self, asked: commands.NetworksArguments) -> reports.NetworkList:
        with self._command() as command:
            return study.networks.networks(command, asked.repositories, asked.network)

    @taking_options
    def report(self, asked: commands.ReportArguments) -> reports.PageReport:
        with self._command() as command:
            return study.reporting.report(command, asked)

    @taking_options
    def measures(self, asked: commands.MeasuresArguments) -> reports.Listing:
        with self._command() as command:
            return study.measuring.measures(command, asked.repositories, asked.network, asked.by, asked.sheets)

    @taking_options
    def robustness(self, asked: commands.RobustnessArguments) -> reports.Listing:
        with self._command() as command:
            return study.robustness.robustness(command, asked)

    @taking_options
    def bundle(self, asked: commands.BundleArguments) -> reports.BundleReport:
        with self._command() as command:
            return study.bundling.bundle(command, asked.exports, asked.out)

    @taking_options
    def reproduce(self, asked: commands.ReproduceArguments) -> reports.Listing:
        """It leaves this study's own workspace alone, and raises GhnetError if any file differs."""
        with self._command() as command:
            return study.reproducing.reproduce(command, asked.bundle, asked.out)

    @taking_options
    def load(self, asked: commands.LoadOptions) -> reports.LoadReport:
        with self._command(adds_real_data=True) as command:
            if asked.source == commands.LoadSource.ARCHIVE and not asked.formerly:
                return study.loading.load_events(command, asked)
            study.table_loading.check_source(asked.source, asked)
            return study.table_loading.load_from_table(command, asked)

    @taking_options
    def forget(self, asked: commands.ForgetArguments) -> reports.ForgetReport:
        with self._command() as command:
            if asked.paths:
                return study.forgetting.forget_files(command, asked.paths)
            return study.forgetting.forget_repositories(command, asked.repos)

    @taking_options
    def sync(self, asked: commands.SyncArguments) -> reports.SyncReport:
        with self._command(adds_real_data=True) as command:
            return study.fetching.sync_named(command, asked)

    @taking_options
    def history(self, asked: commands.HistoryArguments) -> reports.HistoryReport:
        with self._command(adds_real_data=True) as command:
            return study.histories.read_named(command, asked)

    @taking_options
    def enrich(self, asked: commands.EnrichArguments) -> reports.EnrichReport:
        with self._command(adds_real_data=True) as command:
            return study.fetching.enrich_named(command, asked)

    @taking_options
    def crawl(self, asked: commands.CrawlArguments) -> reports.CrawlReport:
        with self._command(adds_real_data=True) as command:
            return study.fetching.crawl_from(command, asked)

    @taking_options
    def top(self, asked: commands.TopArguments) -> reports.Listing:
        with self._command(adds_real_data=asked.download) as command:
            if asked.download:
                ranking = study.ranking_download.download_ranking(command, asked.top, asked.allow_gaps)
            else:
                ranking = study.cohorts.loaded_ranking(command, asked.top)
            return study.cohorts.list_ranking(command, ranking)

    @taking_options
    def series(self, asked: commands.SeriesArguments) -> reports.Listing:
        with self._command() as command:
            return study.tables.series(command, asked.repositories, asked.period, asked.bots, asked.sheets)

    @taking_options
    def events(self, asked: commands.EventsArguments) -> reports.Listing:
        with self._command() as command:
            return study.tables.events(command, asked.repositories, asked.period, asked.out)

    @taking_options
    def influence(self, asked: commands.InfluenceArguments) -> reports.Listing:
        with self._command() as command:
            return study.graphs.influence(command, asked)

    @taking_options
    def path(self, asked: commands.PathArguments) -> reports.Listing:
        with self._command() as command:
            return study.graphs.path(command, asked)

    @taking_options
    def communities(self, asked: commands.CommunitiesArguments) -> reports.CommunitiesReport:
        with self._command() as command:
            return study.graphs.communities(command, asked)

    @taking_options
    def graph(self, asked: commands.GraphArguments) -> reports.GraphReport:
        with self._command() as command:
            return study.graphs.export_graph(command, asked)

    @taking_options
    def explore(self, asked: commands.ExploreArguments) -> reports.RunningExplorer:
        """The page is served in the background, until the report's `stop()` or the end of a `with` block."""
        with self._command() as command:
            return study.exploring.explore(command, asked.port, asked.browser, asked.attributes)

    @taking_options
    def build(self, asked: commands.BuildArguments) -> reports.CommandReport:
        with self._command() as command:
            return study.tables.build(command, asked.full_refresh)

    @taking_options
    def status(self, asked: commands.StatusArguments) -> reports.Listing:
        with self._command() as command:
            return study.tables.status(command)

    @taking_options
    def sql(self, asked: commands.SqlArguments) -> reports.Listing:
        with self._command() as command:
            return study.tables.sql(command, asked.query, asked.parameters or {})

    @taking_options
    def mentions_scan(self, asked: commands.MentionsScanArguments) -> reports.TallyReport:
        with self._command(adds_real_data=True) as command:
            return study.mentions.scan_files(command, asked)

    @taking_options
    def mentions_forget(self, asked: commands.MentionsForgetArguments) -> reports.ForgetReport:
        with self._command() as command:
            return study.mentions.forget_files(command, asked.files)

    @taking_options
    def mentions_search(self, asked: commands.MentionsSearchArguments) -> reports.TallyReport:
        with self._command(adds_real_data=True) as command:
            return study.mentions.search_xdd(command, asked)

    @taking_options
    def mentions_check(self, asked: commands.MentionsCheckArguments) -> reports.TallyReport:
        with self._command() as command:
            return study.mentions.check_hosts(command, asked)

    @taking_options
    def mentions_list(self, asked: commands.MentionsListArguments) -> reports.Listing:
        with self._command() as command:
            return study.mentions.list_mentions(command, asked)

    @taking_options
    def libraries_find(self, asked: commands.LibrariesFindArguments) -> reports.Listing:
        with self._command(adds_real_data=True) as command:
            return study.libraries.find_users(command, asked)

    @taking_options
    def libraries_mine(self, asked: commands.LibrariesMineArguments) -> reports.MiningReport:
        with self._command(adds_real_data=True) as command:
            return study.libraries.mine_repositories(command, asked)

    @taking_options
    def libraries_report(self, asked: commands.LibrariesReportArguments) -> reports.Listing:
        with self._command() as command:
            return study.libraries.report_libraries(command, asked.out)
