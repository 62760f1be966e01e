"""The command line, made from the declared commands and options."""

import os
import sys
from collections.abc import Callable, Sequence
from inspect import Parameter, Signature, signature
from typing import Annotated, Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup

from ghnet.cli.handlers import HANDLERS, Invocation, call_study
from ghnet.errors import GhnetError, plain_errors
from ghnet.options.commands import COMMAND_GROUPS, COMMANDS, SECTIONS, GlobalArguments
from ghnet.options.declaring import Keyword, keywords_of
from ghnet.version import __version__
from ghnet.workspace import project


class _InSections(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        """Typer would cut each description to one line."""
        for title, names in ({"Commands": tuple(self.commands)} if ctx.parent else SECTIONS).items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(11), self.commands[name].help) for name in names])


class _PlainCommand(TyperCommand):
    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        """Typer would put a second pair of brackets around `[REPO]...`."""
        return ["[OPTIONS]", *(str(each.metavar) for each in self.params if isinstance(each, TyperArgument))]


def _parameter(keyword: Keyword) -> Parameter:
    """Paths stay text, since Typer would take an empty one for the current folder."""
    option = keyword.option
    kind: Any = str if keyword.is_text else keyword.kind
    if keyword.is_repeatable:
        kind = list[kind]
    default = keyword.plain_default
    if not keyword.is_required and (keyword.is_repeatable or option.usual or default is None):
        kind, default = kind | None, None
    meaning = f"{option.help}  [default: {option.usual}]" if option.usual else option.help
    if keyword.is_argument:
        mark = typer.Argument(metavar=keyword.metavar, help=meaning)
    else:
        mark = typer.Option(
            *keyword.flags,
            metavar=keyword.metavar,
            help=meaning,
            min=option.least,
            max=option.most,
            envvar=option.variable,
            case_sensitive=False,
        )
    return Parameter(keyword.name, Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, mark])


def _with_options(handler: Callable[..., None], declared: type) -> Callable[..., None]:
    """The handler as Typer needs it: with a parameter for each declared option, beside any of its own."""

    def command(**given: object) -> None:
        handler(**given)

    context, *own, _ = signature(handler).parameters.values()
    command.__signature__ = Signature([context, *map(_parameter, keywords_of(declared)), *own])  # type: ignore[attr-defined]
    command.__doc__ = declared.__doc__
    return command


def _show_version(is_asked: bool) -> None:
    if is_asked:
        print(f"ghnet {__version__}")
        raise typer.Exit


def _show_project(is_asked: bool) -> None:
    if is_asked:
        print(project.ROOT)
        raise typer.Exit


def _note_global_options(
    context: typer.Context,
    *,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
    dbt_project: Annotated[
        bool,
        typer.Option("--dbt-project", callback=_show_project, is_eager=True, help="Show where ghnet's dbt project is."),
    ] = False,
    **given: object,
) -> None:
    for keyword in keywords_of(GlobalArguments):
        if (source := context.get_parameter_source(keyword.name)) and source.name == "COMMANDLINE":
            context.obj.global_options += [keyword.flags[-1], str(given[keyword.name])]


def _make_app() -> typer.Typer:
    root = typer.Typer(
        cls=_InSections,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    root.callback()(_with_options(_note_global_options, GlobalArguments))
    groups = {"": root}
    for name, meaning in COMMAND_GROUPS.items():
        groups[name] = typer.Typer(cls=_InSections, no_args_is_help=True, rich_markup_mode=None, help=meaning)
        root.add_typer(groups[name], name=name)
    for words, declared in COMMANDS.items():
        group, _, name = words.rpartition(" ")
        groups[group].command(name, cls=_PlainCommand)(_with_options(HANDLERS.get(words, call_study), declared))
    return root


app = _make_app()


def run(arguments: Sequence[str] | None = None) -> None:
    invocation = Invocation()
    try:
        with plain_errors():
            try:
                app(arguments, prog_name="ghnet", obj=invocation)
            finally:
                sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has all that it wants.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except GhnetError as error:
        invocation.terminal.say(f"Error: {error}")
        sys.exit(1)
