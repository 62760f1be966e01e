"""Replacing people and artifacts by keyed hashes."""

import hmac
from dataclasses import replace
from functools import cache
from operator import itemgetter

from ghnet.publish.network import Network


def pseudonymised(network: Network, secret: bytes) -> Network:
    """Sorts again, because the order of real keys would tell who is who."""

    @cache
    def hidden(key: str | None) -> str | None:
        if key is None:
            return None
        is_person = key.startswith(("u", "login:"))
        return f"{'p' if is_person else 'a'}_{hmac.digest(secret, key.encode(), 'sha256').hex()[:16]}"

    def ends(one: str, other: str) -> list[str]:
        pair = [str(hidden(one)), str(hidden(other))]
        return sorted(pair) if network.options.is_symmetric else pair

    nodes = [replace(node, key=str(hidden(node.key)), label=str(hidden(node.key))) for node in network.nodes]
    return replace(
        network,
        nodes=sorted(nodes, key=lambda node: (node.context is not None, node.key)),
        ties=sorted(((*tie[:2], *ends(*tie[2:4]), *tie[4:]) for tie in network.ties), key=itemgetter(1, 2, 3)),
        acts=[(*act[:3], hidden(act[3]), hidden(act[4]), act[5], hidden(act[6])) for act in network.acts],
    )
