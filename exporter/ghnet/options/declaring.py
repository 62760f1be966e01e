"""How an option is declared, how a method takes it as a keyword, and how the value that is given for it is checked.

An option is an annotated field of a dataclass, or an annotated parameter of a function:

    jobs: Annotated[int, Option("How many at once.", least=1, most=32)] = 4

The type is that of the checked value: `bool`, `int`, `float`, a `StrEnum`, `Path`, `DateText`, `str`, or a sequence of
paths or texts. For any other type, `parse` makes the value from text. A `Mapping` is left to `parse` as it is given.
"""

import os
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from datetime import date
from enum import StrEnum
from functools import cache, wraps
from inspect import Parameter, getdoc, signature
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, NewType, TypeAlias, TypeVar, Union, get_args, get_origin

from ghnet.errors import GhnetError, plain_errors

AnyPath: TypeAlias = str | os.PathLike[str]
DateText = NewType("DateText", str)
"""A year, a month or a day. From Python it may be given as a number or a `date`."""
Made = TypeVar("Made")

_ACCEPTED = {
    bool: bool,
    int: int,
    float: float,
    Path: AnyPath,
    DateText: str | int | date,
    Mapping: Mapping[str, object],
}


@dataclass(frozen=True, eq=False)
class Option:
    help: str
    metavar: str | None = None
    _: KW_ONLY
    flags: Sequence[str] = ()
    """Its spellings on the command line, where they do not follow from its name."""
    least: float | None = None
    most: float | None = None
    parse: Callable[[Any], object] | None = None
    """Makes the field's value from the checked one. It raises GhnetError."""
    usual: str = ""
    """The default in words, where its value would not tell."""
    variable: str | None = None
    """An environment variable that stands in for it."""
    after: str = ""
    """The option that it follows in the help, if not the one declared before it."""
    positional: bool = False
    """Python takes it without its keyword too, as it does every `Argument` and whatever is required."""
    files_only: bool = False
    """It shapes only an export's files, so a command that writes none does not take it."""


class Argument(Option):
    """The command line takes it without a flag."""


@dataclass(frozen=True, eq=False)
class Group:
    """Marks a field that is made from several options: those that the function or dataclass `make` declares."""

    make: Callable[..., object]
    without: Collection[str] = ()


@dataclass(frozen=True)
class Keyword:
    """An option, with what its field adds to the declaration."""

    name: str
    option: Option
    kind: Any
    """The type of one value."""
    is_repeatable: bool
    default: object

    @classmethod
    def of(cls, field: Parameter, option: Option) -> "Keyword":
        kind = get_args(field.annotation)[0]
        if get_origin(kind) in (Union, UnionType):
            kind = get_args(kind)[0]
        if get_origin(kind) is Mapping:
            return cls(field.name, option, Mapping, True, field.default)
        is_repeatable = get_origin(kind) in (tuple, Sequence)
        return cls(field.name, option, get_args(kind)[0] if is_repeatable else kind, is_repeatable, field.default)

    @property
    def is_argument(self) -> bool:
        return isinstance(self.option, Argument)

    @property
    def is_required(self) -> bool:
        return self.default is Parameter.empty

    @property
    def is_choice(self) -> bool:
        return isinstance(self.kind, type) and issubclass(self.kind, StrEnum)

    @property
    def is_text(self) -> bool:
        return self.kind not in (bool, int, float) and not self.is_choice

    @property
    def flags(self) -> Sequence[str]:
        return self.option.flags or [f"--{self.name.replace('_', '-')}"]

    @property
    def metavar(self) -> str | None:
        return self.option.metavar or {int: "N", float: "N", DateText: "DATE"}.get(self.kind)

    @property
    def plain_default(self) -> object:
        """As a caller would give it."""
        if self.is_repeatable and not self.is_required:
            return ()
        return str(self.default) if isinstance(self.default, StrEnum | Path) else self.default

    @property
    def default_in_words(self) -> str:
        is_plain = self.is_required or self.is_repeatable or self.kind is bool or self.default is None
        return self.option.usual or ("" if is_plain else str(self.default))

    @property
    def _range(self) -> str:
        """What a choice or a number takes. Empty for anything else."""
        if self.is_choice:
            return ", ".join(self.kind)
        if self.kind not in (int, float):
            return ""
        number, least, most = "a whole number" if self.kind is int else "a number", self.option.least, self.option.most
        if least is None:
            return number if most is None else f"{number} of {most:,} or less"
        return f"{number} of {least:,} or more" if most is None else f"{number} from {least:,} to {most:,}"

    @property
    def help_with_range(self) -> str:
        takes = "One of" if self.is_choice else "Takes"
        return f"{self.option.help} {takes} {self._range}." if self._range else self.option.help

    def read(self, given: object) -> object:
        """The field's value. None and an empty list stand for the default."""
        if given is None and self.option.variable:
            given = os.environ.get(self.option.variable) or None
        if given is None and not self.is_required:
            return self.default
        if self.kind is Mapping and self.option.parse:
            return self.option.parse(given)
        value = list(map(self._checked, _listed(given))) if self.is_repeatable else self._checked(given)
        if value == [] and not self.is_required:
            return self.default
        if self.option.parse:
            return self.option.parse(value)
        return tuple(value) if self.is_repeatable else value

    def _checked(self, given: Any) -> Any:
        if self.kind is DateText:
            return given.isoformat()[:10] if isinstance(given, date) else str(given)
        if self.is_text:
            return as_path(given) if self.kind is Path else _as_text(given)
        # Imported here, since `--help` checks nothing.
        import msgspec

        if self.kind in (int, float):
            wanted: Any = Annotated[self.kind, msgspec.Meta(ge=self.option.least, le=self.option.most)]
            # NumPy's numbers give Python's own through `item`.
            plain = given.item() if hasattr(given, "item") and getattr(given, "ndim", None) == 0 else given
        else:
            wanted, plain = self.kind, str(given).strip().lower()
        try:
            return msgspec.convert(plain, wanted, strict=self.kind is not bool)
        except msgspec.ValidationError:
            takes = self._range or "True or False"
            raise GhnetError(f"{self.name} takes {takes}, and not {given!r}.") from None


@cache
def _declarations(make: Callable[..., object]) -> dict[str, Keyword | Group]:
    """By field. A field that is marked as neither keeps its default, and is no option."""
    found: dict[str, Keyword | Group] = {}
    for field in signature(make).parameters.values():
        for mark in getattr(field.annotation, "__metadata__", ()):
            found[field.name] = mark if isinstance(mark, Group) else Keyword.of(field, mark)
    return found


def keywords_of(make: Callable[..., object]) -> list[Keyword]:
    """Its options and those of its groups, as the help lists them. Of two with one name, the later is listed."""
    found: dict[str, Keyword] = {}
    for name, declared in _declarations(make).items():
        if isinstance(declared, Group):
            found |= {inner.name: inner for inner in keywords_of(declared.make) if inner.name not in declared.without}
        else:
            found[name] = declared

    def place(keyword: Keyword) -> list[int]:
        before = found.get(keyword.option.after)
        return [*(place(before) if before else ()), list(found).index(keyword.name)]

    return sorted(found.values(), key=place)


def read_options(make: Callable[..., Made], given: Mapping[str, object]) -> Made:
    """Checks the values that are given by keyword, and calls `make` with them."""
    fields = {
        name: read_options(declared.make, given) if isinstance(declared, Group) else declared.read(given.get(name))
        for name, declared in _declarations(make).items()
    }
    return make(**fields)


def _listed(given: object) -> Iterable[object]:
    """From one value or several."""
    if isinstance(given, Iterable) and not isinstance(given, str | bytes):
        return given
    return [] if given is None else [given]


def _as_text(given: object) -> str:
    if not isinstance(given, str | os.PathLike) or "\0" in os.fsdecode(given):
        raise GhnetError(f"{given!r} cannot be used as a name, a path or a query. Give plain text.")
    return os.fsdecode(given)


def as_place(given: object) -> str:
    """A path or an address. Python and git would take an empty one for the current folder."""
    if not (text := _as_text(given)):
        raise GhnetError("A path is empty, as it is when a variable is not set. For the current folder, write a dot.")
    return text


def as_path(given: AnyPath) -> Path:
    return Path(os.path.expanduser(as_place(given)))  # noqa: PTH111 (it never raises)


def taking_options(method: Callable[[Any, Any], Made]) -> Callable[..., Made]:
    """The method's one parameter is annotated with a class of options. Callers give those options as keywords."""
    written = signature(method)
    self, asked = written.parameters.values()
    keywords = keywords_of(asked.annotation)
    public = written.replace(parameters=[self, *map(_parameter, keywords)])

    @wraps(method)
    def checking(*arguments: object, **options: object) -> Made:
        try:
            given = public.bind(*arguments, **options).arguments
        except TypeError as error:
            raise TypeError(f"{method.__qualname__}() {error}") from None
        with plain_errors():
            checked = read_options(asked.annotation, given)
        return method(given[self.name], checked)

    paragraphs = [getdoc(asked.annotation), getdoc(method), "\n".join(map(_described, keywords))]
    checking.__doc__ = "\n\n".join(filter(None, paragraphs))
    checking.__annotations__ = {keyword.name: public.parameters[keyword.name].annotation for keyword in keywords}
    checking.__annotations__["return"] = public.return_annotation
    checking.__signature__ = public  # type: ignore[attr-defined]
    return checking


def _parameter(keyword: Keyword) -> Parameter:
    accepted: Any = _ACCEPTED.get(keyword.kind, str)
    if keyword.is_repeatable and keyword.kind is not Mapping:
        accepted |= Iterable[accepted]
    elif keyword.default is None:
        accepted |= None
    is_positional = keyword.is_argument or keyword.is_required or keyword.option.positional
    place = Parameter.POSITIONAL_OR_KEYWORD if is_positional else Parameter.KEYWORD_ONLY
    return Parameter(keyword.name, place, default=keyword.plain_default, annotation=accepted)


def _described(keyword: Keyword) -> str:
    default = f" Default: {keyword.default_in_words}." if keyword.default_in_words else ""
    return f"{keyword.name}: {keyword.help_with_range}{default}"
