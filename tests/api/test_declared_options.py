"""One declaration gives an option's command line, signature, docstring, checks and reference."""

from dataclasses import dataclass
from inspect import signature
from pathlib import Path
from typing import Annotated, get_type_hints

import numpy
import pytest
import typer

import ghnet
from ghnet.cli.app import app
from ghnet.options import ExportOptions
from ghnet.options.commands import COMMANDS, ExportArguments
from ghnet.options.declaring import Group, Option, read_options, taking_options
from scripts import document_options
from tests.support import in_process


@dataclass(frozen=True)
class WithAnotherOption(ExportOptions):
    notches: Annotated[int, Option("A number to turn.", least=1, most=50, after="every")] = 6


@dataclass(frozen=True)
class Asked:
    """Do it."""

    network: Annotated[WithAnotherOption, Group(WithAnotherOption)]


class Doer:
    @taking_options
    def do(self, asked: Asked) -> WithAnotherOption:
        return asked.network


def test_one_field_gives_a_keyword_its_place_its_help_and_its_check():
    parameters = signature(Doer().do).parameters
    assert list(parameters)[:5] == ["start", "end", "every", "notches", "static"]
    assert (parameters["notches"].default, get_type_hints(Doer.do)["notches"]) == (6, int)
    assert "notches: A number to turn. Takes a whole number from 1 to 50. Default: 6." in Doer.do.__doc__
    assert [repr(Doer().do(notches=given).notches) for given in (None, 50, numpy.int8(3))] == ["6", "50", "3"]
    for wrong in (0, 51, 2.0, True, "3", 10**30, [3], numpy.array([3])):
        with pytest.raises(ghnet.GhnetError, match="notches takes a whole number from 1 to 50, and not"):
            Doer().do(notches=wrong)


def test_the_defaults_in_a_signature_are_the_defaults():
    shown = {name: parameter.default for name, parameter in signature(ghnet.Study.export).parameters.items()}
    usual = ExportArguments(repositories=[], network=ExportOptions(), out=Path("networks"))
    assert read_options(ExportArguments, shown) == read_options(ExportArguments, {}) == usual


@pytest.mark.parametrize("words", COMMANDS)
def test_each_command_is_a_method_with_the_same_options(words):
    command = typer.main.get_command(app)
    for word in words.split():
        command = command.commands[word]
    method = getattr(ghnet.Study, words.replace(" ", "_"))
    # --full changes only what a terminal shows.
    assert ["self", *(p.name for p in command.params if not p.hidden and p.name != "full")] == list(
        signature(method).parameters
    )
    assert method.__doc__.startswith(command.help)


def test_measures_takes_no_option_that_shapes_only_files(tmp_path):
    with pytest.raises(TypeError, match=r"Study\.measures\(\) got an unexpected keyword argument 'gexf'"):
        ghnet.Study(tmp_path).measures(gexf=True)
    assert "No such option" in in_process("-w", tmp_path, "measures", "--gexf", ok=False).stderr


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("export --min-waves 0", "'--min-waves'"),
        ("top --at 2020 -n 100001", "'--n'"),
        ("export --every fortnight", "--every takes day, week"),
        ("export --ties friends", "--ties takes one or more of author"),
        ("export --source api", "--source says where `ghnet run` fetches from"),
        ("run r123 --source api", "not a GitHub repository"),
        ("mentions list --by host --status valid", "Leave out --status"),
    ],
)
def test_the_command_line_names_a_wrong_option_as_it_was_typed(study, typed, message):
    assert message in study(*typed.split(), ok=False).stderr


def test_the_page_on_options_is_up_to_date():
    assert document_options.PAGE.read_text(encoding="utf-8") == document_options.page(), "Run `make docs`."
