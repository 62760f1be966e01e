"""The commands on the graph of people, repositories and languages."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from ghnet.inputs.graph_scope import GraphScope
from ghnet.inputs.names import parse_login
from ghnet.options import shared
from ghnet.options.commands.declared import command
from ghnet.options.declaring import Argument, Group, Option
from ghnet.options.shared import PartitionOptions


class InfluenceMeasure(StrEnum):
    PAGERANK = "pagerank"
    INCOMING = "incoming"
    BETWEENNESS = "betweenness"
    CONTRIBUTIONS = "contributions"


@command("influence")
class InfluenceArguments:
    """List people by influence among those who share their repositories."""

    scope: Annotated[GraphScope, Group(shared.graph_scope)]
    betweenness: shared.WithBetweenness = False
    by: Annotated[InfluenceMeasure, Option("The order.")] = InfluenceMeasure.PAGERANK
    n: Annotated[
        int | None, Option("How many.", flags=["--n", "-n"], least=1, most=10**9, usual="all, or 20 on a terminal")
    ] = None


@command("path")
class PathArguments:
    """Show a shortest chain of people who share repositories, and the repositories of each step."""

    first: Annotated[str, Argument("A login.", "USER", parse=parse_login)]
    second: Annotated[str, Argument("Another.", "USER", parse=parse_login)]
    scope: Annotated[GraphScope, Group(shared.graph_scope, without=["repos", "repos_file"])]


@command("communities")
class CommunitiesArguments:
    """List people by the community in which they review, comment, follow and star."""

    scope: Annotated[GraphScope, Group(shared.graph_scope, without=["basis"])]
    partition: Annotated[PartitionOptions, Group(PartitionOptions)]
    summary: Annotated[bool, Option("List the communities, not their people.")] = False


@command("graph")
class GraphArguments:
    """Write people, repositories and languages, with scores and communities, for Gephi, igraph and Neo4j."""

    scope: Annotated[GraphScope, Group(shared.graph_scope)]
    out: Annotated[Path, Option("Gets a folder for the graph.", "DIR", after="repos_file")] = Path("graphs")
    betweenness: shared.WithBetweenness = False
    partition: Annotated[PartitionOptions, Group(PartitionOptions)]
