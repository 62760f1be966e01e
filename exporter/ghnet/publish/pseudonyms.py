"""Replacing people and artifacts by keyed hashes."""

import hmac
from dataclasses import replace
from functools import cache
from operator import attrgetter

from ghnet.publish.network import Link, Network, Tie


def pseudonymised(network: Network, secret: bytes) -> Network:
    """Sorts again, because the order of real keys would tell who is who."""

    @cache
    def hidden(key: str | None) -> str | None:
        if key is None:
            return None
        is_person = key.startswith(("u", "login:"))
        return f"{'p' if is_person else 'a'}_{hmac.digest(secret, key.encode(), 'sha256').hex()[:16]}"

    def hidden_tie(tie: Tie) -> Tie:
        source, target = str(hidden(tie.source)), str(hidden(tie.target))
        if network.options.is_symmetric and source > target:
            source, target = target, source
        return tie._replace(source=source, target=target)

    def hidden_act(act: Link) -> Link:
        sender, receiver = str(hidden(act.sender)), str(hidden(act.receiver))
        return act._replace(sender=sender, receiver=receiver, artifact=hidden(act.artifact))

    nodes = [replace(node, key=str(hidden(node.key)), label=str(hidden(node.key))) for node in network.nodes]
    return replace(
        network,
        nodes=sorted(nodes, key=lambda node: (node.context is not None, node.key)),
        ties=sorted(map(hidden_tie, network.ties), key=attrgetter("wave", "source", "target")),
        acts=list(map(hidden_act, network.acts)),
    )
