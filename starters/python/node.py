"""A node for `evs test`. It reads and answers lines, and the protocol is yours to write.

evs test --stage reliable -- python3 node.py
"""

from __future__ import annotations

import json
import sys
from typing import Any


class Node:
    """One life of one node. Each on_ method handles one type of input."""

    def __init__(self, name: str, nodes: list[str], stored: Any) -> None:
        self.name = name
        # All the names in order, with this node's own among them.
        self.nodes = nodes
        # What an earlier life stored, or else None.
        self.stored = stored
        # The time of the present input, in simulated milliseconds.
        self.now = 0
        self.outputs: list[str] = []

    def on_init(self) -> None:
        """A life begins. Set up your own state here."""

    def on_multicast(self, message: str, mode: str) -> None:
        """The application asks to multicast a message."""

    def on_receive(self, sender: str, body: Any) -> None:
        """A packet arrives. Its body has been through JSON, so a tuple comes back as a list."""

    def on_timer(self, name: str) -> None:
        """A timer fires, once."""

    def output(self, **fields: Any) -> None:
        """It is written out at once, so a later change to a list or a dict does not reach it."""
        self.outputs.append(json.dumps(fields))

    def send(self, to: str, body: Any, label: str | None = None) -> None:
        """Sends one packet. The label is for the figure of a run."""
        self.output(type="send", to=to, body=body, label=label)

    def set_timer(self, name: str, after: int | None) -> None:
        """Takes the place of any timer with that name. None only cancels that."""
        self.output(type="timer", name=name, after=after)

    def deliver(self, message: str) -> None:
        self.output(type="deliver", message=message)

    def log(self, *values: object) -> None:
        """Use this in place of print, since standard output is for answers alone."""
        print(self.now, self.name, *values, file=sys.stderr)

    # Only the stages views and evs need the next four.

    def install(self, configuration: str, members: list[str]) -> None:
        self.output(type="install", id=configuration, members=members)

    def transitional(self, members: list[str]) -> None:
        self.output(type="transitional", members=members)

    def sent(self, message: str) -> None:
        """Says that the message leaves this node's queue, in its present configuration."""
        self.output(type="sent", message=message)

    def store(self, value: Any) -> None:
        self.output(type="store", value=value)


def main() -> None:
    for line in sys.stdin:
        event = json.loads(line)
        if event["type"] == "init":
            node = Node(event["id"], event["nodes"], event["stored"])
        node.now = event["now"]
        if event["type"] == "init":
            node.on_init()
        elif event["type"] == "multicast":
            node.on_multicast(event["message"], event["mode"])
        elif event["type"] == "receive":
            node.on_receive(event["from"], event["body"])
        elif event["type"] == "timer":
            node.on_timer(event["name"])
        print("[" + ",".join(node.outputs) + "]", flush=True)
        node.outputs.clear()


if __name__ == "__main__":
    main()
