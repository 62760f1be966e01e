"""The demo, from a copy of ghnet that was installed outside the checkout."""

import json
import os
import shutil
import site
import sys
from pathlib import Path

import pytest
import yaml

from tests.manual import examples
from tests.support import BIN, CASES, ROOT, CommandLine, command, read_csv

pytestmark = pytest.mark.slow

PIP = (sys.executable, "-m", "pip", "--disable-pip-version-check")
OFFLINE = ("--no-index", "--no-deps", "--no-build-isolation")
PARTS = ["LICENSE", "README.md", "dbt_project.yml", "profiles.yml.example", "pyproject.toml", "selectors.yml"]


def checkout(path):
    for part in ("exporter", "macros", "models", "requirements", "seeds"):
        shutil.copytree(ROOT / part, path / part, ignore=shutil.ignore_patterns("__pycache__"))
    for part in PARTS:
        shutil.copy(ROOT / part, path)
    return path


def wheel(tmp_path):
    command(*PIP, "wheel", *OFFLINE, "--wheel-dir", tmp_path, checkout(tmp_path / "source"))
    return next(tmp_path.glob("ghnet-*.whl"))


def git_url(tmp_path):
    source = checkout(tmp_path / "source")
    for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Everything"]):
        command("git", "-c", "user.name=test", "-c", "user.email=test@example.org", *arguments, cwd=source)
    return f"git+{source.as_uri()}"


def install(tmp_path, package):
    """Returns the new environment and its folder of packages."""
    venv = tmp_path / "venv"
    command(sys.executable, "-m", "venv", "--without-pip", venv)
    [packages] = venv.glob("lib/*/site-packages")
    # Dependencies are borrowed from this environment; its link to the checkout is not followed.
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    command(*PIP, "--python", venv / "bin" / "python", "install", "--ignore-installed", *OFFLINE, package(tmp_path))
    shutil.rmtree(tmp_path / "source")
    return venv, packages


def test_a_git_url_installs_the_same_files_as_the_wheel(tmp_path):
    def contents(package):
        folder = install(tmp_path / package.__name__, package)[1] / "ghnet"
        files = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
        return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}

    from_git = contents(git_url)
    assert from_git == contents(wheel)
    assert {"__main__.py", "dbt_project/models/_landing.yml"} <= from_git.keys()


def test_the_demo_runs_in_any_folder(tmp_path):
    venv, packages = install(tmp_path, wheel)
    installed = {path for path in (packages / "ghnet").rglob("*") if "__pycache__" not in path.parts}

    folder = tmp_path / 'Ann\'s "study" {{ 1 }}'
    folder.mkdir()
    done = command(venv / "bin" / "ghnet", "demo", cwd=folder)
    assert "simulated" in done.stderr
    assert len((done.stdout + done.stderr).splitlines()) <= 15
    assert "Warning" not in done.stderr
    assert (page := folder / "ghnet-demo" / "report.html").as_uri() in done.stderr
    assert "This data is simulated" in page.read_text()
    waves = [wave for path in folder.glob("ghnet-demo/networks/*/waves.csv") for wave in read_csv(path.read_text())]
    assert {(wave["coverage"], int(wave["ties"]) > 10) for wave in waves} == {("1.0", True)}
    assert len(list(folder.glob("ghnet-demo/networks/*/*.graphml"))) == 36
    assert all(json.loads(path.read_text())["simulated"] for path in folder.glob("ghnet-demo/networks/*/manifest.json"))
    assert "commit_comment" in next(folder.glob("ghnet-demo/networks/*/events.csv")).read_text()
    dbt_project = Path(command(venv / "bin" / "ghnet", "--dbt-project").stdout.strip())
    assert dbt_project.is_relative_to(packages)
    assert installed == {path for path in (packages / "ghnet").rglob("*") if "__pycache__" not in path.parts}

    workspace = folder / "ghnet-demo" / "workspace"
    assert "simulated events" in CommandLine(workspace)("load", CASES / "events", ok=False).stderr
    [workflow] = map(yaml.safe_load, examples("yaml", "tasks/report.md"))
    [script] = [step["run"] for step in workflow["jobs"]["report"]["steps"] if step.get("name") == "Build and report"]
    path = os.pathsep.join([str(venv / "bin"), str(BIN), os.environ["PATH"]])
    variables = {"PATH": path, "GITHUB_REPOSITORY": "simulated/compiler"}
    variables["GHNET_WORKSPACE"] = str(shutil.copytree(workspace, tmp_path / "workspace"))
    done = command("bash", "-ec", script, env=variables, cwd=tmp_path)
    assert "Building the marts" not in done.stderr
    assert "Is the backlog growing?" in (tmp_path / "site" / "index.html").read_text()
    assert installed == {path for path in (packages / "ghnet").rglob("*") if "__pycache__" not in path.parts}
