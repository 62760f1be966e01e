"""A BigQuery dataset."""

import json
import re
import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import Any, cast

from google.api_core.exceptions import NotFound
from google.cloud import bigquery
from msgspec import structs

from ghnet.errors import GhnetError
from ghnet.warehouse.base import (
    ONE_SELECT,
    PYTHON_TYPES,
    Change,
    Connection,
    QueryLimits,
    Result,
    Statement,
    Warehouse,
    plain_cell,
)
from ghnet.warehouse.bigquery_access import Access, explained, hint_for
from ghnet.warehouse.landed_settings import land_settings
from ghnet.warehouse.queries import literal_query
from ghnet.warehouse.row_files import READ_SPOOLS, in_memory, spool_parameters
from ghnet.workspace.folder import Workspace
from ghnet.workspace.project import landing_tables

_TYPES = {bool: "BOOL", int: "INT64", float: "FLOAT64", str: "STRING", date: "DATE", datetime: "TIMESTAMP"}


def _parameter(name: str, value: object) -> bigquery.ArrayQueryParameter | bigquery.ScalarQueryParameter:
    example = next(iter(value), None) if isinstance(value, list | tuple) else value
    if not (kind := "STRING" if example is None else _TYPES.get(type(example))):
        raise GhnetError(f"The parameter {name} must be a number, text, a date, a time or a list of those.")
    if isinstance(value, list | tuple):
        return bigquery.ArrayQueryParameter(name, kind, value)
    return bigquery.ScalarQueryParameter(name, kind, cast(Any, value))


def _as_in_duckdb(value: Any) -> Any:
    return value.replace(tzinfo=None) if isinstance(value, datetime) else value


# BigQuery lists no more than this many of the tables that a query reads.
_TABLES_LISTED = 50


class BigQueryConnection(Connection):
    dialect = "bigquery"

    def __init__(self, client: bigquery.Client, access: Access, scratch: Path) -> None:
        self._client = client
        self._access = access
        self._scratch = scratch

    def _submit(self, sql: str, **options: object) -> bigquery.QueryJob:
        usual = {"default_dataset": self._access.dataset_id, "maximum_bytes_billed": self._access.budget_bytes}
        config = bigquery.QueryJobConfig(**usual | options)
        return self._client.query(sql, config, retry=self._access.retry, job_retry=None)

    def _run(self, sql: str, parameters: Mapping[str, object]) -> Result:
        job = self._submit(sql, query_parameters=[_parameter(name, value) for name, value in parameters.items()])
        try:
            rows = job.result(job_retry=None)
        except KeyboardInterrupt:
            job.cancel()
            raise
        types = [None if f.mode == "REPEATED" else PYTHON_TYPES.get(f.field_type.lower()) for f in rows.schema]
        return Result([field.name for field in rows.schema], (tuple(map(_as_in_duckdb, row)) for row in rows), types)

    def user_query(self, sql: str, parameters: Mapping[str, object]) -> Result:
        given = [_parameter(name, value) for name, value in parameters.items()]
        if self._submit(sql, dry_run=True, query_parameters=given).statement_type != "SELECT":
            raise GhnetError(ONE_SELECT)
        return self._run(sql, parameters)

    def guarded_query(self, sql: str, limits: QueryLimits) -> Result:
        plan, cap = self._submit(sql, dry_run=True), min(limits.scanned_bytes, self._access.budget_bytes)
        if plan.statement_type != "SELECT":
            raise GhnetError(ONE_SELECT)
        # Another dataset may hold external tables, which are files.
        if len(plan.referenced_tables) >= _TABLES_LISTED:
            raise GhnetError(f"Queries here read fewer than {_TABLES_LISTED} tables. For this one, use `ghnet sql`.")
        for table in plan.referenced_tables:
            if f"{table.project}.{table.dataset_id}" != self._access.dataset_id:
                raise GhnetError(f"Queries here read only {self._access.dataset_id}. For {table}, use `ghnet sql`.")
        if re.search(r"\bexternal_\w+\W*\(", sql, re.IGNORECASE):
            raise GhnetError(f"Queries here read only {self._access.dataset_id}.")
        if (plan.total_bytes_processed or 0) > cap:
            raise GhnetError(f"The query would scan more than {cap / 2**30:.3g} GiB. Narrow it, or use `ghnet sql`.")
        job = self._submit(sql, maximum_bytes_billed=cap, job_timeout_ms=int(1000 * limits.seconds))
        rows = job.result(max_results=limits.rows + 1, job_retry=None)
        found = [tuple(plain_cell(_as_in_duckdb(value)) for value in row) for row in rows]
        return Result([field.name for field in rows.schema], iter(found))

    def price(self, sql: str) -> int:
        """The bytes that a statement would scan, by a dry run, which is free."""
        return self._submit(sql, dry_run=True, use_query_cache=False).total_bytes_processed or 0

    def tables(self) -> set[str]:
        return {table.table_id for table in self._client.list_tables(self._access.dataset_id)}

    def apply(self, changes: Sequence[Change], then: Sequence[Statement] = ()) -> None:
        """A load job cannot join a transaction, so each fills a table of its own, which one transaction empties."""
        with ExitStack() as stack:
            statements = []
            for change in changes:
                if not (change.drop or change.rows or change.files):
                    continue
                staged = stack.enter_context(self._staged(change))
                table, key = f"`{self._access.dataset_id}.{change.table}`", change.key
                columns = ", ".join(landing_tables()[change.table].types)
                if change.drop:
                    statements.append(f"delete from {table} where {key} in (select {key} from {staged} where is_drop)")
                statements.append(f"insert into {table} ({columns}) select {columns} from {staged} where not is_drop")
            statements += [literal_query(one.sql, self.dialect, one.parameters, json.dumps) for one in then]
            if statements:
                self.query(";\n".join(["begin transaction", *statements, "commit transaction"]))

    @contextmanager
    def _staged(self, change: Change) -> Iterator[str]:
        schema = [*self._client.get_table(f"{self._access.dataset_id}.{change.table}").schema]
        schema.append(bigquery.SchemaField("is_drop", "BOOLEAN"))
        name = f"{self._access.dataset_id}.incoming_{uuid.uuid4().hex}"
        table = bigquery.Table(name, schema)
        # A command that is killed leaves nothing behind for long.
        table.expires = datetime.now(UTC) + timedelta(days=1)
        self._client.create_table(table)
        try:
            with self._as_parquet(change).open("rb") as file:
                config = bigquery.LoadJobConfig(source_format="PARQUET", schema=schema)
                self._client.load_table_from_file(file, name, job_config=config).result()
            yield f"`{name}`"
        finally:
            self._client.delete_table(name, not_found_ok=True)

    def _as_parquet(self, change: Change) -> Path:
        declared, path = landing_tables()[change.table], self._scratch / "rows.parquet"
        drops = [{change.key: key} for key in change.drop]
        parts = []
        parameters: dict[str, object] = {}
        for flag, part in (("false", change), ("true", Change(change.table, change.key, rows=drops))):
            (self._scratch / flag).mkdir(exist_ok=True)
            if found := spool_parameters(part, self._scratch / flag):
                parts.append(f"select *, {flag} as is_drop from {READ_SPOOLS.replace('$', f'${flag}_')}")
                parameters |= {f"{flag}_{name}": value for name, value in found.items()}
        columns = ", ".join(f"{name}::string as {name}" if name in declared.paths else name for name in declared.types)
        with in_memory() as database:
            rows = database.sql(f"select {columns}, is_drop from ({' union all '.join(parts)})", params=parameters)
            rows.write_parquet(str(path))
        return path

    def create_table(self, name: str, types: Mapping[str, str]) -> None:
        columns = ", ".join(f"{column} {data_type}" for column, data_type in types.items())
        self.query(f"create table if not exists `{self._access.dataset_id}.{name}` ({columns})")


class BigQueryWarehouse(Warehouse):
    target = "bigquery"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.access = Access.of(workspace)

    def __str__(self) -> str:
        return f"the BigQuery dataset {self.access.dataset_id}"

    @cached_property
    def _client(self) -> bigquery.Client:
        return self.access.client()

    def exists(self) -> bool:
        with explained():
            try:
                self._client.get_dataset(self.access.dataset_id, retry=self.access.retry)
            except NotFound:
                return False
        return True

    @contextmanager
    def reading(self) -> Iterator[BigQueryConnection]:
        with explained():
            connection = BigQueryConnection(self._client, self.access, self.workspace.cache / "scratch")
            connection.check_format()
            yield connection

    @contextmanager
    def writing(self) -> Iterator[BigQueryConnection]:
        if not self.exists():
            with explained():
                self._client.create_dataset(self.access.dataset_id, exists_ok=True)
        with self.reading() as connection:
            connection.create_landing_tables()
            yield connection
            land_settings(self.workspace, connection)

    def guarded_query(self, sql: str, limits: QueryLimits) -> Result:
        with self.reading() as connection:
            return connection.guarded_query(sql, limits)

    def quoted(self, text: str) -> str:
        return json.dumps(text, ensure_ascii=False)

    def aside(self, name: str) -> "BigQueryWarehouse":
        other = BigQueryWarehouse(self.workspace.aside(name))
        settings = structs.replace(self.access.settings, dataset=f"{self.access.settings.dataset}_ghnet_{name}")
        other.access = replace(self.access, settings=settings)
        return other

    def discard(self) -> None:
        with explained():
            self._client.delete_dataset(self.access.dataset_id, delete_contents=True, not_found_ok=True)
        super().discard()

    def dbt_environment(self) -> Mapping[str, str]:
        return self.access.environment()

    def advice(self, message: str) -> str:
        return hint_for(message)
