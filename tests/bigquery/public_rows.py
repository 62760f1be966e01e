"""Events as rows of GH Archive's public day tables."""

import gzip
import json
from datetime import UTC, datetime

ACCOUNT = "struct<id int64, login string, gravatar_id string, avatar_url string, url string>"
COLUMNS = {
    "type": "string",
    "public": "bool",
    "payload": "string",
    "repo": "struct<id int64, name string, url string>",
    "actor": ACCOUNT,
    "org": ACCOUNT,
    "created_at": "timestamp",
    "id": "string",
    "other": "string",
}


def records_in(path):
    text, decoder, position = gzip.decompress(path.read_bytes()).decode().strip(), json.JSONDecoder(), 0
    if text.startswith("["):
        return json.loads(text)
    records = []
    while (position := text.find("{", position)) >= 0:
        record, position = decoder.raw_decode(text, position)
        records.append(record)
    return records


def public_row(record):
    """A record of any era, or a row that was exported already."""
    row = {name: record.get(name) for name in COLUMNS}
    if "repository" in record:
        repository = record["repository"]
        row["repo"] = {name: repository.get(name) for name in ("id", "name", "url")}
        row["actor"], row["other"] = {"login": record["actor"]}, {"repository": repository, "url": record["url"]}
    for name in ("payload", "other"):
        row[name] = json.dumps(row[name]) if isinstance(row[name], dict) else row[name]
    for name in ("repo", "actor", "org"):
        if row[name] and row[name].get("id") is not None:
            row[name] = {**row[name], "id": int(row[name]["id"])}
    at = row["created_at"]
    at = datetime.fromtimestamp(at / 1000, UTC) if isinstance(at, int) else datetime.fromisoformat(at.replace("/", "-"))
    return {**row, "created_at": at.astimezone(UTC).replace(tzinfo=None) if at.tzinfo else at}


def suffix_of(file_name):
    """The table that the archive's loader puts an hourly file in."""
    return file_name[2:10].replace("-", "")
