"""Asking many small questions in few GraphQL calls, with an answer for each."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from ghnet.collect.github.client import Client, TooHeavy, Unavailable
from ghnet.errors import GhnetError

_ACCOUNT = """fragment account on Actor {
  __typename login ... on User { databaseId } ... on Bot { databaseId } ... on Mannequin { databaseId }
}"""
_FAULTS_IN_A_ROW = 3
_SMALLEST_BATCH = 5


class Question(Protocol):
    @property
    def repository(self) -> str | None:
        """The `owner/name` that the field is asked of, or None for a field of the root."""

    @property
    def field(self) -> str:
        """One field with its selection. `...account` selects an account."""


Q = TypeVar("Q", bound=Question)


@dataclass(frozen=True)
class Answer:
    value: Any = None
    """None if the thing is not there."""
    repository: dict[str, Any] | None = None
    fault: str | None = None
    """Why there is no answer. It says nothing of the thing itself."""


class Asker:
    def __init__(self, client: Client, batch_size: int) -> None:
        self._client = client
        self._batch_size = batch_size
        self._faults_in_a_row = 0

    def ask(self, questions: Sequence[Q]) -> Iterator[tuple[Q, Answer]]:
        done = 0
        while batch := questions[done : done + self._batch_size]:
            done += len(batch)
            yield from self._ask(batch)

    def _ask(self, batch: Sequence[Q]) -> Iterator[tuple[Q, Answer]]:
        """Keeps what a call answered, and asks for the rest in halves."""
        answers = self._call(batch)
        failed = [question for question, answer in zip(batch, answers, strict=True) if answer.fault and len(batch) > 1]
        yield from ((q, answer) for q, answer in zip(batch, answers, strict=True) if not answer.fault or not failed)
        if len(failed) == self._batch_size:
            self._batch_size = max(self._batch_size // 2, _SMALLEST_BATCH)
        for half in filter(None, (failed[: len(failed) // 2], failed[len(failed) // 2 :])):
            yield from self._ask(half)

    def _call(self, batch: Sequence[Q]) -> list[Answer]:
        query, paths = _query(batch)
        try:
            reply = self._client.graphql(query, may_shrink=len(batch) > 1)
        except TooHeavy as fault:
            return [Answer(fault=str(fault))] * len(batch)
        except Unavailable as fault:
            return self._no_data(batch, str(fault) if fault.status != 404 else "the GraphQL API is not at that address")
        if not isinstance(data := reply.body.get("data"), dict):
            return self._no_data(batch, f"GitHub said: {reply.errors[0].get('message') if reply.errors else 'nothing'}")
        self._faults_in_a_row = 0
        return [_answer(data, reply.errors, path) for path in paths]

    def _no_data(self, batch: Sequence[Q], fault: str) -> list[Answer]:
        # Halving a batch takes several failures, and a single question's says more.
        self._faults_in_a_row += len(batch) == 1 or "answered" in fault
        if self._faults_in_a_row >= _FAULTS_IN_A_ROW:
            raise GhnetError(f"GitHub's API keeps failing ({fault.rstrip('.')}). The same command continues from here.")
        return [Answer(fault=fault)] * len(batch)


def _query(batch: Sequence[Question]) -> tuple[str, list[list[str]]]:
    fields: dict[str | None, list[str]] = {}
    paths = []
    for number, question in enumerate(batch):
        fields.setdefault(question.repository, []).append(f"q{number}: {question.field}")
        paths.append([f"r{list(fields).index(question.repository)}"] * bool(question.repository) + [f"q{number}"])
    parts = []
    for number, (repository, asked) in enumerate(fields.items()):
        text = "\n".join(asked)
        if repository:
            owner, name = map(json.dumps, repository.split("/", 1))
            facts = "databaseId nameWithOwner createdAt isPrivate"
            text = f"r{number}: repository(owner: {owner}, name: {name}) {{ {facts}\n{text} }}"
        parts.append(text)
    query = "\n".join(["query {", *parts, "}"])
    return f"{query}\n{_ACCOUNT}" if "...account" in query else query, paths


def _answer(data: dict[str, Any], errors: Sequence[dict[str, Any]], path: list[str]) -> Answer:
    holder = data.get(path[0]) if len(path) > 1 else data
    value = holder.get(path[-1]) if holder else None
    faults = [error for error in errors if not _means_absent(error)]
    own = [e for e in errors if e.get("path") and all(a == b for a, b in zip(e["path"], path, strict=False))]
    # An error can null what is above it, so beside one a null proves nothing unless it has its own explanation.
    blamed = [error for error in faults if error in own or not error.get("path") or (value is None and not own)]
    if blamed:
        return Answer(fault=f"GitHub said: {blamed[0].get('message')}")
    return Answer(value, holder if len(path) > 1 else None)


def _means_absent(error: dict[str, Any]) -> bool:
    return error.get("type") == "NOT_FOUND" or "access blocked" in str(error.get("message")).lower()
