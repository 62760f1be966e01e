"""The stand-in's schema must be a part of GitHub's, so that any query that it accepts is one that GitHub accepts."""

import graphql
import pytest

from tests.github.recorded import real_schema
from tests.github.standin import SCHEMA_FILE, schema


def typed(given):
    """The type of an argument or a field, with its nullability and its default."""
    default = getattr(given.ast_node, "default_value", None)
    return f"{given.type} = {graphql.print_ast(default)}" if default else str(given.type)


def statements(of):
    """All that a schema says, as one sentence for each thing."""
    yield from (f"{root} starts at {found}" for root in ("query", "mutation") if (found := getattr(of, f"{root}_type")))
    yield from (f"@{directive.name} is a directive" for directive in of.directives)
    for name, kind in of.type_map.items():
        yield f"{name} is a {type(kind).__name__}"
        yield from (f"{name} has the value {value}" for value in getattr(kind, "values", ()))
        yield from (f"{name} has the member {member}" for member in getattr(kind, "types", ()))
        yield from (f"{name} implements {interface}" for interface in getattr(kind, "interfaces", ()))
        for field_name, field in getattr(kind, "fields", {}).items():
            yield f"{name}.{field_name}: {typed(field)}"
            for argument_name, argument in getattr(field, "args", {}).items():
                yield f"{name}.{field_name}({argument_name}: {typed(argument)})"


def required_inputs(of):
    """For each input type and each field, the names that a query must give it."""

    def required(inputs):
        return {name for name, given in inputs.items() if typed(given).endswith("!")}

    found = {}
    for name, kind in of.type_map.items():
        if graphql.is_input_object_type(kind):
            found[name] = required(kind.fields)
        else:
            found |= {f"{name}.{key}": required(field.args) for key, field in getattr(kind, "fields", {}).items()}
    return found


def disagreements(part, whole):
    """What the part says that the whole does not, and what the whole requires that the part lets a query omit."""
    required = required_inputs(whole)
    omitted = [
        f"{place} must be given {name}"
        for place, names in required_inputs(part).items()
        for name in required.get(place, set()) - names
    ]
    return sorted([*set(statements(part)) - set(statements(whole)), *omitted])


@pytest.fixture(scope="module", params=["ours", pytest.param("GitHub's", marks=pytest.mark.real_data)])
def whole(request):
    return schema() if request.param == "ours" else real_schema()


@pytest.mark.real_data
def test_all_that_our_schema_says_is_so_in_githubs():
    assert disagreements(schema(), real_schema()) == []


@pytest.mark.parametrize(
    ("right", "wrong", "found"),
    [
        ("scalar BigInt", "scalar BigInt scalar Colour", "Colour is a GraphQLScalarType"),
        ("scalar BigInt", "enum BigInt { ONE }", "BigInt is a GraphQLEnumType"),
        ("scalar BigInt", "scalar BigInt directive @cached on FIELD", "@cached is a directive"),
        ("scalar BigInt", "scalar BigInt schema { query: User }", "query starts at User"),
        ("forkCount: Int!", "forkTotal: Int!", "Repository.forkTotal: Int!"),
        ("forkCount: Int!", "forkCount: Int", "Repository.forkCount: Int"),
        ("[Int!]!", "[Int]!", "ContributionsCollection.contributionYears: [Int]!"),
        ("issue(number: Int!)", "issue(number: ID!)", "Repository.issue(number: ID!)"),
        ("issue(number: Int!)", "issue(number: Int!, title: String)", "Repository.issue(title: String)"),
        ("issue(number: Int!)", "issue", "Repository.issue must be given number"),
        ("Int = 25", "Int = 9", "ContributionsCollection.commitContributionsByRepository(maxRepositories: Int = 9)"),
        ("field: StarOrderField!, ", "", "StarOrder must be given field"),
        (
            "field: StarOrderField!",
            "field: StarOrderField! = STARRED_AT",
            "StarOrder.field: StarOrderField! = STARRED_AT",
        ),
        ("{ HEART }", "{ HEART, SHRUG }", "ReactionContent has the value SHRUG"),
        ("= Issue | PullRequest", "= Issue | PullRequest | Commit", "IssueOrPullRequest has the member Commit"),
        ("type License {", "type License implements Actor {", "License implements Actor"),
    ],
)
def test_each_kind_of_mistake_in_our_schema_is_found(whole, right, wrong, found):
    mistaken = graphql.build_schema(SCHEMA_FILE.read_text().replace(right, wrong), assume_valid=True)
    assert found in disagreements(mistaken, whole)
