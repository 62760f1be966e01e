from contextlib import ExitStack

import pytest

from tests.clickhouse.standin import running_engine, serving_table
from tests.support import CommandLine


@pytest.fixture(scope="session")
def clickhouse(tmp_path_factory):
    with running_engine(tmp_path_factory.mktemp("clickhouse")) as found:
        yield found


@pytest.fixture
def serve(clickhouse, tmp_path):
    """A function that takes rows or a database, and gives the playground and `ghnet` pointed at it."""
    with ExitStack() as stack:

        def start(rows):
            database = rows if isinstance(rows, str) else clickhouse.table_with(rows)
            playground = stack.enter_context(serving_table(clickhouse, database))
            return playground, CommandLine(tmp_path / "workspace", **playground.env)

        yield start
