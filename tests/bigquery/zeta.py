"""ZetaSQL, the engine that defines BigQuery's dialect, with tables held in memory."""

import ctypes
import hashlib
import os
import re
from collections import Counter
from datetime import UTC, date, timedelta
from functools import cache
from unittest import mock

import wasmtime
from filelock import FileLock
from google._upb._message import SetAllowOversizeProtos
from zetasql.core import wasm_client
from zetasql.wasi import get_wasm_path
from zetasql.wasi._pb2.zetasql.local_service import local_service_pb2 as service
from zetasql.wasi._pb2.zetasql.public import options_pb2, type_pb2

from ghnet.warehouse.base import Connection, Result
from tests.support import ROOT

COMPILED = ROOT / "target" / "zetasql"

# ZetaSQL can do more than BigQuery offers, so features are turned on one by one, when a query needs them.
FEATURES = """
    ANALYTIC_FUNCTIONS BARE_ARRAY_ACCESS CIVIL_TIME CREATE_TABLE_CLUSTER_BY CREATE_TABLE_PARTITION_BY DATE_ARITHMETICS
    DATE_TIME_CONSTRUCTORS EXTENDED_DATE_TIME_SIGNATURES IS_DISTINCT JSON_ARRAY_FUNCTIONS JSON_TYPE
    NULL_HANDLING_MODIFIER_IN_AGGREGATE NULL_HANDLING_MODIFIER_IN_ANALYTIC NULLS_FIRST_LAST_IN_ORDER_BY NUMERIC_TYPE
    ORDER_BY_IN_AGGREGATE QUALIFY SAFE_FUNCTION_CALL SELECT_STAR_EXCEPT_REPLACE WEEK_WITH_WEEKDAY WITH_ON_SUBQUERY
"""
LANGUAGE = {
    "product_mode": options_pb2.PRODUCT_EXTERNAL,
    "name_resolution_mode": options_pb2.NAME_RESOLUTION_DEFAULT,
    "enabled_language_features": [f"FEATURE_{name}" for name in FEATURES.split()],
    "reserved_keywords": ["QUALIFY"],
}
EPOCH = date(1970, 1, 1)
PYTHON_TYPES = {bool: "bool", int: "int64", float: "double", str: "string", date: "date"}


class CachingConfig(wasmtime.Config):
    def __init__(self):
        super().__init__()
        self.cache = True


class Client(wasm_client.WasmClient):
    """The package's own copies a byte at a time."""

    def write_bytes(self, ptr, data):
        ctypes.memmove(ctypes.addressof(self.memory.data_ptr().contents) + ptr, data, len(data))

    def read_bytes(self, ptr, size):
        return ctypes.string_at(ctypes.addressof(self.memory.data_ptr().contents) + ptr, size)


@cache
def client():
    """Compiling the engine takes half a minute, so every process and every later run shares the result."""
    COMPILED.mkdir(parents=True, exist_ok=True)
    with (
        FileLock(COMPILED / "lock"),
        mock.patch.dict(os.environ, XDG_CACHE_HOME=str(COMPILED)),
        mock.patch.object(wasm_client, "Config", CachingConfig),
    ):
        return Client(str(get_wasm_path()))


def parsed(sql):
    """The syntax tree of one statement."""
    # Protobuf would otherwise stop at 100 levels.
    SetAllowOversizeProtos(True)
    request = service.ParseRequest(sql_statement=sql, options=LANGUAGE)
    return client().call_grpc_func("ZetaSqlLocalService_Parse", request, service.ParseResponse).parsed_statement


def type_named(name):
    if struct := re.fullmatch(r"struct<(.*)>", name):
        fields = [field.split() for field in struct[1].split(",")]
        listed = [{"field_name": field, "field_type": type_named(kind)} for field, kind in fields]
        return type_pb2.TypeProto(type_kind=type_pb2.TYPE_STRUCT, struct_type={"field": listed})
    return type_pb2.TypeProto(type_kind=f"TYPE_{name.upper().replace('FLOAT64', 'DOUBLE')}")


def type_of(value):
    if isinstance(value, list):
        element = type_of(value[0] if value else "")
        return type_pb2.TypeProto(type_kind=type_pb2.TYPE_ARRAY, array_type={"element_type": element})
    return type_named(PYTHON_TYPES[type(value)])


def encode(value, kind):
    name = type_pb2.TypeKind.Name(kind.type_kind).removeprefix("TYPE_").lower()
    if value is None:
        return {}
    if name == "struct":
        fields = [encode(value.get(field.field_name), field.field_type) for field in kind.struct_type.field]
        return {"struct_value": {"field": fields}}
    if name == "array":
        return {"array_value": {"element": [encode(item, kind.array_type.element_type) for item in value]}}
    if name == "timestamp":
        seconds = int(value.replace(tzinfo=UTC, microsecond=0).timestamp())
        return {"timestamp_value": {"seconds": seconds, "nanos": 1000 * value.microsecond}}
    return {f"{name}_value": (value - EPOCH).days if name == "date" else value}


def decode(cell, kind):
    match cell.WhichOneof("value"):
        case None:
            return None
        case "struct_value":
            pairs = zip(cell.struct_value.field, kind.struct_type.field, strict=True)
            return {field.field_name: decode(value, field.field_type) for value, field in pairs}
        case "timestamp_value":
            return cell.timestamp_value.ToDatetime()
        case "date_value":
            return EPOCH + timedelta(days=cell.date_value)
        case name:
            return getattr(cell, name)


def digest(columns, content):
    """The same for the same rows in any order."""
    rows = sorted(row.SerializeToString() for row in content.table_data.row)
    return hashlib.sha256(repr((columns, rows)).encode()).digest()


def without_datasets(sql):
    sql = re.sub(r"`[\w-]+`\.`\w+`\.(`[\w*]+`)", r"\1", sql)
    return re.sub(r"`[\w-]+\.\w+\.(\w+)`", r"`\1`", sql)


ANSWERS = {}
"""A query is not run again on the same rows. Builds from different sources soon come to the same tables."""


class Zeta(Connection):
    """Tables go by their last name, whatever project and dataset a query gives."""

    dialect = "bigquery"

    def __init__(self):
        self.columns, self.content, self.digests, self.executed = {}, {}, {}, set()
        self.rows_given = Counter()
        """For each statement that was run, the rows of all its answers."""

    def put(self, table, types, rows):
        columns = self.columns[table] = {name: type_named(kind) for name, kind in types.items()}
        cells = [{"cell": [encode(row.get(name), kind) for name, kind in columns.items()]} for row in rows]
        self.content[table] = service.TableContent(table_data={"row": cells})
        self.digests[table] = digest(columns, self.content[table])

    def materialize(self, table, sql):
        self.columns[table], self.content[table] = self._evaluate(sql, {})
        self.digests[table] = digest(self.columns[table], self.content[table])

    def rows(self, table):
        return self._result(self.columns[table], self.content[table])

    def query(self, sql, **parameters):
        self.executed.add(sql)
        self.executed.update(value for value in parameters.values() if isinstance(value, str))
        return super().query(sql, **parameters)

    def _run(self, sql, parameters):
        columns, content = self._evaluate(sql, parameters)
        self.rows_given[sql] += len(content.table_data.row)
        return self._result(columns, content)

    def analyze(self, sql, types):
        """Check any one statement, without running it."""
        sql = without_datasets(sql)
        request = self._request(sql, types, set(re.findall(r"[\w*]+", sql)))
        sql = request.pop("sql")
        request["options"]["language_options"] = {**LANGUAGE, "supported_statement_kinds": STATEMENTS}
        client().call_grpc_func("ZetaSqlLocalService_Analyze", service.AnalyzeRequest(sql_statement=sql, **request))

    def _request(self, sql, types, names):
        tables = [
            {
                "name": table,
                "column": [
                    {
                        "name": name,
                        "type": kind,
                        "is_pseudo_column": name == "_table_suffix",
                        "is_writable_column": True,
                    }
                    for name, kind in columns.items()
                ],
            }
            for table, columns in self.columns.items()
            if table in names
        ]
        parameters = [{"name": name, "type": kind} for name, kind in types.items()]
        return {
            "sql": sql,
            "options": {"language_options": LANGUAGE, "query_parameters": parameters, "default_timezone": "UTC"},
            "simple_catalog": {"name": "", "table": tables, "builtin_function_options": {"language_options": LANGUAGE}},
        }

    def _evaluate(self, sql, parameters):
        sql = without_datasets(sql)
        # Every table that is passed in is copied whole.
        read = sorted(self.digests.keys() & re.findall(r"\b(?:from|join)\s+`?([\w*]+)", sql, re.IGNORECASE))
        question = (sql, repr(parameters), *map(self.digests.get, read))
        if question not in ANSWERS:
            ANSWERS[question] = self._answer(sql, parameters, read)
        return ANSWERS[question]

    def _answer(self, sql, parameters, read):
        types = {name: type_of(value) for name, value in parameters.items()}
        request = self._request(sql, types, read)
        response = client().call_grpc_func(
            "ZetaSqlLocalService_EvaluateQuery",
            service.EvaluateQueryRequest(
                **request,
                table_content={table: self.content[table] for table in read},
                params=[{"name": name, "value": encode(value, types[name])} for name, value in parameters.items()],
            ),
            service.EvaluateQueryResponse,
        )
        names = [column.name for column in response.prepared.columns]
        assert len(set(names)) == len(names), f"BigQuery refuses a repeated column name: {names}"
        return {column.name: column.type for column in response.prepared.columns}, response.content

    @staticmethod
    def _result(columns, content):
        rows = (tuple(map(decode, row.cell, columns.values())) for row in content.table_data.row)
        return Result(list(columns), rows)

    def tables(self):
        return set(self.columns)

    def user_query(self, sql, parameters):
        return self._run(sql, parameters)

    def apply(self, changes):
        raise NotImplementedError("read-only")

    def create_table(self, name, types):
        self.put(name, types, [])


STATEMENTS = [
    f"RESOLVED_{kind}_STMT"
    for kind in (
        *("QUERY", "INSERT", "UPDATE", "DELETE", "MERGE", "BEGIN", "COMMIT", "DROP"),
        *("CREATE_TABLE", "CREATE_TABLE_AS_SELECT", "CREATE_VIEW", "CREATE_SCHEMA", "ALTER_TABLE"),
    )
]
