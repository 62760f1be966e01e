"""Running dbt on a workspace."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from itertools import takewhile

from ghnet import project
from ghnet.errors import GhnetError
from ghnet.warehouse.base import Warehouse

_PRINTED = "ghnet: "
_NOISE = re.compile(r"> (in macro|called by) |compiled code at |^\d+ of \d+ |^Failure in |^BigQuery adapter: ")


def run_dbt(warehouse: Warehouse, *arguments: str, on_print: Callable[[str], None] | None = None) -> None:
    """Runs in a process of its own, because dbt keeps the database locked for as long as it lives."""
    root, cache = warehouse.workspace.root, warehouse.workspace.cache
    shutil.copyfile(project.PROFILE, cache / "profiles.yml")
    command = [
        *(sys.executable, "-P", "-c", "from dbt.cli.main import cli; cli()", *arguments),
        *("--target", warehouse.target, "--project-dir", str(project.ROOT), "--profiles-dir", str(cache)),
        *("--target-path", str(root / "target"), "--log-path", str(root / "logs")),
        *("--quiet", "--no-use-colors", "--no-write-json"),
    ]
    # DBT_* variables meant for another project would select other models or defer to other state.
    # The hosts' tokens are nothing to dbt.
    withheld = ("DBT_", "GITHUB_TOKEN", "GH_TOKEN", "GITLAB_TOKEN", "BITBUCKET_TOKEN")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(withheld)}
    said = []
    with subprocess.Popen(
        command,
        env={**environment, **warehouse.dbt_environment(), "PYTHONUTF8": "1", "PYTHONUNBUFFERED": "1"},
        cwd=cache,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        for line in process.stdout or ():
            if line.startswith(_PRINTED) and on_print:
                on_print(line.removeprefix(_PRINTED).rstrip())
            elif line.strip():
                said.append(re.sub(r"^\d\d:\d\d:\d\d\s+", "", line.rstrip()))
    if process.returncode:
        lines = [line for line in takewhile(lambda line: "Traceback" not in line, said) if not _NOISE.search(line)][:8]
        advice = warehouse.advice("\n".join(lines))
        raise GhnetError("\n".join([f"dbt failed. Its log is {root / 'logs' / 'dbt.log'}.", *lines, advice]).strip())
