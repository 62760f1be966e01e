"""What the command line adds to a Study."""

import os
import pty
import re
import shlex
import subprocess
import sys
from contextlib import suppress

from ghnet.options.commands import COMMANDS, SECTIONS
from tests.support import BIN, CASES, command, environment, in_process


def test_help_imports_none_of_the_large_libraries():
    imported = command(sys.executable, "-X", "importtime", "-m", "ghnet", "--help").stderr
    assert "ghnet.cli.app" in imported
    large = r"duckdb|dbt|numpy|igraph|github|httpx|jinja2|msgspec|rapidfuzz|rich|ghnet\.study\.api"
    assert re.findall(rf"\| +({large})$", imported, re.M) == []


def test_a_suggested_command_can_be_pasted_as_it_stands(built_cases, tmp_path):
    root = built_cases.copy(tmp_path).root.rename(tmp_path / "Ann's study")
    said = in_process("-w", root, "--target=duckdb", "events", "bots/app", "--to=2012", ok=False).stderr
    [suggested] = map(shlex.split, re.findall(r"`(.*?)`", said))
    assert suggested == ["ghnet", "-w", str(root), "--target", "duckdb", "status"]
    assert "loaded,files,21" in in_process(*suggested[1:]).stdout
    assert f"`{shlex.join(suggested[:3])} top --n 100" in in_process("-w", root, "top", "--at=2019-01").stderr
    assert "`ghnet status`" in built_cases("events", "bots/app", "--to=2012", ok=False).stderr


def test_a_terminal_gets_progress_and_then_a_table(built_cases, tmp_path):
    def shown(*arguments):
        ours, theirs = pty.openpty()
        with subprocess.Popen([BIN / "ghnet", *arguments], stdout=theirs, stderr=theirs, env=environment(terminal)):
            os.close(theirs)
            text = b""
            with suppress(OSError):
                while chunk := os.read(ours, 65536):
                    text += chunk
        os.close(ours)
        return text.decode()

    terminal = {"TERM": "xterm", "COLUMNS": "120"}
    assert re.search(r"/21 files.*Read 21 files", shown("-w", tmp_path, "load", CASES / "events"), re.DOTALL)
    assert re.search(r"pagerank.*─.*\d+ more follow", shown("-w", built_cases.root, "influence"), re.DOTALL)
    of = ("-w", built_cases.root)
    measures = ("measures", "bots/app", "--from=2019-01", "--to=2019-02")
    assert re.search(
        r"start.*centralisation_tied.*start.*median_hours_to_merge", shown(*of, *measures, "--full"), re.DOTALL
    )
    main = shown(*of, *measures)
    assert ("bus_factor" in main, "centralisation" in main, "--full" in main) == (True, False, True)
    export = (*of, "export", "bots/app", "--allow-gaps", "--out", tmp_path / "networks", "--from=2019-01")
    tables = [shown(*export, *more) for more in (["--to=2019-12"], ["--to=2020-01"], ["--to=2020-01", "--full"])]
    assert ["2019-07-01" in text for text in tables] == [True, False, True]


def test_help_has_every_command_in_one_section_and_cuts_no_description():
    listed = [name for names in SECTIONS.values() for name in names]
    assert sorted(listed) == sorted({words.split()[0] for words in COMMANDS})
    for words, declared in COMMANDS.items():
        assert declared.__doc__ in " ".join(in_process(*words.split()[:-1], "--help").stdout.split())
    of_export = in_process("export", "--help").stdout
    assert of_export.startswith("Usage: ghnet export [OPTIONS] [REPO]...\n")
    assert not re.search("--source|--formerly", of_export)


def test_a_reader_that_has_enough_ends_an_endless_query_quietly(built_cases):
    arguments = [BIN / "ghnet", "-w", built_cases.root, "sql", "select * from range(1000000000000)"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert [process.stdout.readline() for _ in range(2)] == [b"range\n", b"0\n"]
        process.stdout.close()
        assert process.stderr.read() == b""
