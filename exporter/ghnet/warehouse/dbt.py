"""Running dbt on a workspace."""

import os
import re
import shutil
import subprocess
import sys

from ghnet import project
from ghnet.errors import GhnetError
from ghnet.warehouse.base import Warehouse


def run_dbt(warehouse: Warehouse, *arguments: str) -> None:
    """Runs in a process of its own, because dbt keeps the database locked for as long as it lives."""
    root, cache = warehouse.workspace.root, warehouse.workspace.cache
    shutil.copyfile(project.PROFILE, cache / "profiles.yml")
    command = [
        *(sys.executable, "-P", "-m", "dbt.cli.main", *arguments),
        *("--target", warehouse.target, "--project-dir", str(project.ROOT), "--profiles-dir", str(cache)),
        *("--target-path", str(root / "target"), "--log-path", str(root / "logs")),
        *("--quiet", "--no-use-colors", "--no-write-json"),
    ]
    # DBT_* variables meant for another project would select other models or defer to other state.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("DBT_")}
    done = subprocess.run(
        command,
        env={**environment, **warehouse.dbt_environment(), "PYTHONUTF8": "1"},
        cwd=cache,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        said = (done.stdout.strip() or done.stderr.strip()).partition("Traceback")[0]
        lines = [re.sub(r"^\d\d:\d\d:\d\d\s+", "", line) for line in said.splitlines() if line.strip()]
        raise GhnetError("\n".join([f"dbt failed. Its log is {root / 'logs' / 'dbt.log'}.", *lines[:8]]))
