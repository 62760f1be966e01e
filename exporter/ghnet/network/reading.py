"""Reading networks over time, with a fixed number of queries however many there are."""

from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache, partial

from ghnet.errors import GhnetError
from ghnet.network.attributes import PeopleAttributes
from ghnet.network.export_limits import NetworkSize, refuse_too_large
from ghnet.network.findings import Inputs, ReadNetwork
from ghnet.network.histories import added_up, refuse_unread
from ghnet.network.hub_files import find_hub_files
from ghnet.network.measures.waves import OF_WORK, Measured, WaveMeasures, measure_network, rules_with_betweenness
from ghnet.network.network_queries import NetworkQueries
from ghnet.network.provenance import Provenance
from ghnet.network.pseudonyms import pseudonymised
from ghnet.network.repositories import Repository, subjects_of
from ghnet.network.rows import Link, Network, PackedRows, Tie, in_step, read_nodes, read_turnovers
from ghnet.network.schedules import schedules_for
from ghnet.network.thread_notes import ThreadNote
from ghnet.network.wave_histories import WaveHistories
from ghnet.network.wave_quality import OUTCOMES, of_all_rules, read_qualities, refuse_any_gap
from ghnet.network.waves import whole_of
from ghnet.options import ExportOptions, Nodes
from ghnet.warehouse.base import Connection, Row


class Detail(Enum):
    """How much of a network is read. Only one with its acts can be written."""

    WAVES = auto()
    ACTORS = auto()
    ACTS = auto()


@dataclass(frozen=True)
class Unmeasured:
    """A network that needs no more of the warehouse, so that another process can finish it."""

    acts: int
    measure: Callable[[], tuple[Measured, Network]]
    findings: Callable[..., ReadNetwork]
    secret: bytes

    def measured(self) -> ReadNetwork:
        measured, network = self.measure()
        return self.findings(
            content=pseudonymised(network, self.secret) if network.options.pseudonymise else network,
            measured=measured,
            acts_by_rule=network.acts_by_rule(),
            line_ties=network.line_ties(),
        )


def read_networks(
    connection: Connection,
    repositories: Sequence[Repository],
    options: ExportOptions,
    secret: bytes = b"",
    provenance: Mapping[str, object] | None = None,
    detail: Detail = Detail.ACTS,
    keeps_stubs: bool = False,
    on_sizes: Callable[[ExportOptions, Sequence[NetworkSize]], None] = lambda *_: None,
    measures: Set[str] = frozenset(WaveMeasures._fields),
) -> Iterator[Unmeasured]:
    """Refuses before it gives the first.

    `secret` keys the pseudonyms, and `provenance` joins each manifest. A measure that is not among `measures` may be
    left unknown.
    """
    assert secret or not options.pseudonymise
    options = replace(options, unweighted=options.unweighted or options.hides_weights)
    refuse_unread(repositories, options)
    subjects = subjects_of(repositories, options)
    schedules = schedules_for(connection, subjects, options, keeps_stubs)
    attributes, waves = PeopleAttributes(connection, options), {key: own.waves for key, own in schedules.items()}
    queries = NetworkQueries(connection, repositories, options, waves, attributes.affiliations)
    has_affiliations = _has_affiliations(queries)
    totals = qualities = read_qualities(queries)
    if options.step:
        totals = read_qualities(replace(queries, waves={key: [whole_of(own)] for key, own in waves.items()}))
    if not options.allow_gaps:
        refuse_any_gap(queries, subjects, qualities)
    acts, syncs, omissions, notes = map(queries.by_key, ("outcomes", "syncs", "omissions", "thread_notes"))
    counts = {
        key: sum(count for *_, count in acts[key]) + added_up(wave.commits for wave in of_all_rules(found)).total
        for key, found in totals.items()
    }
    histories, inputs_of = WaveHistories(queries, subjects), _input_reader(queries)
    is_simulated = "simulated" in connection.state()
    origins = Provenance(queries, subjects) if detail == Detail.ACTS else None

    with queries.keeping("links", "signs") as queries:
        node_counts = refuse_too_large(queries, {s.key: s.name for s in subjects}, max(counts.values()))
        turnovers = read_turnovers(queries.rows("turnover"))
        with_betweenness = {key: rules_with_betweenness(options, found) for key, found in turnovers.items()}
        on_sizes(options, [NetworkSize(found, node_counts.get(key), counts[key]) for key, found in turnovers.items()])
        if measures & {"congruence", "congruence_pairs"}:
            histories.read_congruence()
        has_within = (
            has_affiliations and options.has_rules and measures & {"ties_within_share", "ties_affiliated_share"}
        )
        within = _ties_within(queries) if has_within else {}
        hub_files = find_hub_files(queries) if detail == Detail.ACTS else {}

        def stream(query: str) -> Iterator[Iterator[Row]]:
            """It starts when its first rows are wanted, so that the queries do not all hold memory at once."""
            is_wanted = {"link_events": detail == Detail.ACTS, "work": measures & {*OF_WORK}}.get(query, True)
            yield from in_step([subject.key for subject in subjects], queries.rows(query) if is_wanted else ())

        work, nodes, ties, links = map(stream, ("work", "node_waves", "ties", "link_events"))
        for subject in subjects:
            own = waves[subject.key]
            rows = read_nodes(next(nodes), len(own)), PackedRows(Tie, next(ties)), PackedRows(Link, next(links))
            has_events = not all(repository.has_only_history for repository in subject.repositories)
            network = attributes.given_to(Network(options, own, *rows, with_betweenness[subject.key]), has_events)
            about = {"repository": subject.identity, "simulated": is_simulated, **(provenance or {})}
            about["synced_up_to"] = {name: at for r in subject.repositories for _, name, at in syncs[r.key]}
            if options.uses_events and (omitted := sum(len(omissions[r.key]) for r in subject.repositories)):
                about["parts_not_fetched"] = omitted
            thread_notes = [ThreadNote(*row) for r in subject.repositories for row in notes[r.key]]
            if imported := sum(note.threads for note in thread_notes if note.importer):
                about["imported_threads"] = imported
            if options.is_combined:
                about["repositories"] = [{"name": r.name, "key": r.key} for r in subject.repositories]
            inputs, history = inputs_of(subject.coverage_keys), histories.inputs(subject)
            if origins:
                about |= origins.of(subject, inputs.sources, [h.head_sha for h in history.histories] if history else [])
            measure = partial(
                measure_network,
                network,
                qualities[subject.key],
                turnovers[subject.key],
                work=list(next(work)),
                congruence=histories.congruence(subject),
                ties_within=within.get(subject.key, ()),
                with_scores=detail != Detail.WAVES,
            )
            findings = partial(
                ReadNetwork,
                subject=subject,
                waves_left_out=schedules[subject.key].left_out,
                outcomes=dict.fromkeys(OUTCOMES, 0) | {outcome: count for _, outcome, count in acts[subject.key]},
                inputs=inputs,
                history=history,
                thread_notes=thread_notes,
                hub_files=hub_files.get(subject.key),
                totals=of_all_rules(totals[subject.key]),
                attributes=attributes.findings(network),
                about=about,
            )
            yield Unmeasured(len(network.acts), measure, findings, secret)
        assert not [rest for found in (work, nodes, ties, links) for rest in found]


def _ties_within(queries: NetworkQueries) -> Mapping[object, list[Row]]:
    """They are of the ties between people, also where organisations are the nodes."""
    if queries.options.nodes == Nodes.ORGANISATIONS:
        queries = replace(queries, options=replace(queries.options, nodes=Nodes.DEVELOPERS), kept={})
    with queries.keeping() as of_people:
        return of_people.by_key("ties_within")


def _has_affiliations(queries: NetworkQueries) -> bool:
    given = queries.affiliations
    [(has_any,)] = [(given["last_affiliation"],)] if given else queries.rows("has_affiliations")
    if not has_any and queries.options.nodes == Nodes.ORGANISATIONS:
        raise GhnetError(
            "Nobody's organisation is known. Give people an `organisation` with --attributes FILE, or run "
            "`ghnet history`, which reads the domains of their commits."
        )
    return bool(has_any)


def _input_reader(queries: NetworkQueries) -> Callable[[Sequence[str]], Inputs]:
    """Takes coverage keys. Those that differ only in their spans have the same files, which are read once."""
    stems = {r.coverage_key: r.coverage_key.partition("+spans:")[0] for r in queries.repositories}
    examples = {stem: key for key, stem in stems.items()}
    files = queries.by_key("inputs", coverage_keys=sorted(examples.values()))
    inputs_of = cache(lambda found: Inputs([row for stem in found for row in files[examples[stem]]]))
    return lambda keys: inputs_of(tuple(dict.fromkeys(stems[key] for key in keys)))
