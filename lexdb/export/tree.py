"""The dendrogram of types: as a tree, as Newick, and laid out for drawing."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from lexdb.base.errors import printable
from lexdb.base.results import Row


@dataclass
class Node:
    height: float
    type_id: int | None
    name: str | None
    children: list["Node"] = field(default_factory=list)
    row: float = 0  # a leaf's place from the top; the middle of its children's for any other node

    def walk(self) -> Iterator["Node"]:
        """Children before their parents."""
        for child in self.children:
            yield from child.walk()
        yield self

    def leaves(self) -> list["Node"]:
        return [node for node in self.walk() if not node.children]


def tree_of(rows: Sequence[Row]) -> Node:
    """The root, from rows of node, parent, height, type_id and name."""
    nodes = {row["node"]: Node(row["height"], row["type_id"], row["name"]) for row in rows}
    for row in rows:
        if row["parent"] is not None:
            nodes[row["parent"]].children.append(nodes[row["node"]])
    root = next(nodes[row["node"]] for row in rows if row["parent"] is None)
    for place, leaf in enumerate(root.leaves()):
        leaf.row = place
    for node in root.walk():
        if node.children:
            node.row = sum(child.row for child in node.children) / len(node.children)
    return root


def newick(node: Node, above: float | None = None) -> str:
    """Names are always quoted.

    >>> newick(Node(2, None, None, [Node(0, 1, "Bank's"), Node(0, 2, "Rate")]))
    "('Bank''s':2,'Rate':2);"
    """
    if node.children:
        text = "(" + ",".join(newick(child, node.height) for child in node.children) + ")"
    else:
        text = "'" + printable(node.name or "").replace("'", "''") + "'"
    return text + (";" if above is None else f":{above - node.height:.6g}")


def is_newick(text: str) -> bool:
    return re.fullmatch(r"\(*'.*;\n", text) is not None
