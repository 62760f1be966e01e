"""Telling the user which accounts an export guessed about, and how to overrule it."""

import json
import shlex
from collections.abc import Sequence

from ghnet.cli.output import counted, say
from ghnet.publish.bot_guesses import Accounts, BotGuesses
from ghnet.warehouse.base import Warehouse

_WHY = {
    "list": "on ghnet's list",
    "name": "by its name",
    "instant_replies": "answers within seconds",
    "quick_replies": "answers quickly",
    "round_the_clock": "active round the clock",
    "many_repositories": "opens threads in many repositories",
}
_REPEATED_AT_MOST = 5


def report_bots(guesses: BotGuesses, warehouse: Warehouse) -> None:
    left_out, suspects = guesses.left_out, guesses.suspects
    if not left_out.total and not suspects.total:
        return
    bots = warehouse.workspace.settings().bots
    if left_out.total:
        say(f"Left out {counted(left_out.total, 'account')} guessed to be automated. To keep a person, use their line:")
        _list_accounts(left_out, "remove", bots.remove)
        _say_how_to_see_more(left_out, "bot_reason", warehouse)
    if suspects.total:
        say(f"Kept {counted(suspects.total, 'account')} that may be automated. To leave a bot out, use its line:")
        _list_accounts(suspects, "add", bots.add)
        _say_how_to_see_more(suspects, "suspect_reason", warehouse)
    say(
        f"Such a line replaces the one under [bots] in {warehouse.workspace.settings_file}. "
        "For several accounts, put their logins in one list."
    )


def _list_accounts(accounts: Accounts, setting: str, already: Sequence[str]) -> None:
    # TOML takes a setting once, so the new line must keep what the old one lists.
    kept = list(map(json.dumps, already)) if len(already) <= _REPEATED_AT_MOST else ["..."]
    lines = [f"{setting} = [{', '.join([*kept, json.dumps(account.login)])}]" for account in accounts.busiest]
    width = max(map(len, lines))
    for line, account in zip(lines, accounts.busiest, strict=True):
        say(f"    {line:<{width}}  # {counted(account.acts, 'act')}, {_WHY[account.reason]}")


def _say_how_to_see_more(accounts: Accounts, column: str, warehouse: Warehouse) -> None:
    if more := accounts.total - len(accounts.busiest):
        target = () if warehouse.target == "duckdb" else ("--target", warehouse.target)
        query = f"select login, {column} from people where {column} is not null order by login"
        command = shlex.join(["ghnet", "-w", str(warehouse.workspace.root), *target, "sql", query])
        say(f"    and {more:,} more. To list all of the workspace's: {command}")
