"""Choosing how much of a repository a sync fetches."""

from collections import Counter
from collections.abc import Callable

from ghnet.collect.github.client import Client, Unavailable
from ghnet.collect.github.finding import WantedRepository, as_lookup, find_repository
from ghnet.collect.github.period_sync import PeriodSync, due_period, hours_wanted
from ghnet.collect.github.sync import HistorySync, Synced, SyncPlan, stored_state
from ghnet.collect.landing import Landing
from ghnet.warehouse.base import Connection


def sync(
    client: Client,
    connection: Connection,
    wanted: WantedRepository,
    reload: bool,
    on_page: Callable[[Counter[str]], None],
    on_start: Callable[[SyncPlan], None] = lambda plan: None,
) -> Synced:
    try:
        with Landing(connection) as landing:
            reply = find_repository(client, wanted)
            landing.add("landing_github_lookups", [as_lookup(wanted, reply)])
            history, hours = stored_state(connection, reply), hours_wanted(reply, wanted.period)
            # Once the whole history is there, what has changed since costs less than any period.
            if hours is None or (history.synced_at and not reload):
                return HistorySync(client, connection, landing, reply, history, reload, on_page).run(on_start)
            if not hours:
                raise Unavailable("the period has not begun")
            parts: list[Synced] = []
            while state := due_period(connection, reply, hours, reload and not parts):
                parts.append(PeriodSync(client, connection, landing, reply, state, reload, on_page).run(on_start))
                landing.flush()
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise Unavailable(f"GitHub's answer had an unexpected form ({error!r})") from None
    fetched, switched_off = sum((part.fetched for part in parts), Counter()), parts[-1].switched_off if parts else []
    return Synced(reply.body["full_name"], fetched, not parts, False, switched_off, is_of_period=True)
