"""The present release's code, to time beside this one's. It needs the project's git history."""

import subprocess
from pathlib import Path

from benchmarks.measure import GHNET
from ghnet.workspace import project

RELEASE = "cd10254"


def released_ghnet(folder: Path) -> list[object]:
    """Unpacks it there, and returns its command."""
    folder.mkdir()
    code = subprocess.run(["git", "archive", RELEASE], cwd=project.ROOT, capture_output=True, check=True).stdout
    subprocess.run(["tar", "-x", "-C", folder], input=code, check=True)
    return ["env", f"PYTHONPATH={folder / 'exporter'}", GHNET]
