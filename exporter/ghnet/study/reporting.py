"""`ghnet report`: one page on a community's health."""

from ghnet.network.health import read_health
from ghnet.network.waves import refuse_impossible_waves
from ghnet.options import ExportOptions
from ghnet.options.commands import ReportArguments
from ghnet.publish.folder import check_folder
from ghnet.publish.report.page import report_page
from ghnet.study.command import Command
from ghnet.study.exporting import opened
from ghnet.study.messages.wording import counted
from ghnet.study.reports import PageReport
from ghnet.warehouse.parts import EXPORT, REPORT
from ghnet.workspace.disk import atomic_write


def report(command: Command, asked: ReportArguments) -> PageReport:
    options = ExportOptions(period=asked.period, every=asked.every, pseudonymise=asked.pseudonymise)
    check_folder(asked.out.parent)
    refuse_impossible_waves(options)
    command.freshen(EXPORT, REPORT)
    with opened(command, asked.repositories, options) as source:
        health = read_health(source.connection, source.repositories, source.options, source.secret)
    page, headlines = report_page(health)
    asked.out.parent.mkdir(parents=True, exist_ok=True)
    with atomic_write(asked.out) as draft:
        draft.write_bytes(page.encode())
    if gaps := sum(not quality.verdict.is_work_known for quality in health.qualities):
        command.warn(
            f"the report has no figures for {gaps:,} of {counted(len(health.qualities), 'period')}, as most "
            "of their data is missing. `ghnet status` shows what is loaded."
        )
    command.say(f"Wrote the report to {asked.out}")
    return PageReport(command.notices, asked.out, headlines)
