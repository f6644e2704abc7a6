"""The first expansions of a search, drawn as its tree."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from fewest._system.errors import InputError
from fewest.lab import canvas
from fewest.lab.pictures import blank_page
from fewest.render.frames import COLOURS
from fewest.search.stepping import Search, details_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure

EXPANSIONS = 15
MOST_LEAVES = 24  # With more, successors that were not expanded are only counted.
MOST_CHARACTERS = 300  # of a state
POINTS = 8
CHARACTER_WIDTH, LINE_HEIGHT = 0.62, 1.25  # of a monospaced font, in its size
GAP_ACROSS, GAP_DOWN, TITLE_HEIGHT, LEAST_WIDTH = 1.0, 2.5, 4.0, 52.0


@dataclass
class Node:
    state: Any
    children: dict[Any, Node] = field(default_factory=dict)
    turns: list[int] = field(default_factory=list)  # at which it was expanded
    values: str = ""
    others: list[Any] = field(default_factory=list)  # its successors, less the way back
    is_goal: bool = False
    x: float = 0

    def child(self, state: Any) -> Node:
        return self.children.setdefault(state, Node(state))

    def descendants(self, depth: int = 0) -> Iterator[tuple[Node, int]]:
        for child in self.children.values():
            yield child, depth
            yield from child.descendants(depth + 1)

    def unseen(self) -> list[Any]:
        return [state for state in self.others if state not in self.children]


def grown(search: Search[Any, Any]) -> Node:
    """Its children are the roots: the start and, for a search from both ends, the goal."""
    top = Node(None)

    def node_at(path: Any) -> Node:
        return node_at(path[:-1]).child(path[-1]) if path else top

    for start, _, _ in search.frontier(1):
        top.child(start)
    while search.expanded < EXPANSIONS and search.step() == "ongoing":
        path, details = search.path, details_of(search)
        node, values = node_at(path), {"g": search.g, "h": search.h, "f": details.f}
        node.turns.append(search.expanded)
        node.values = " ".join(f"{k}={v:.3g}" for k, v in values.items() if v is not None)
        node.others = [state for state in details.successors if state not in path[-2:]]
    if search.expanded == EXPANSIONS:
        search.step()  # It may only have to take the goal.
    if search.result is not None and search.result.states:
        node_at(search.result.states).is_goal = True
    nodes = [node for node, _ in top.descendants()]
    if sum(len(node.unseen()) or not node.children for node in nodes) <= MOST_LEAVES:
        for node in nodes:
            in_order = {state: node.child(state) for state in node.others}
            node.children = in_order | node.children
    return top


def label_of(node: Node, lines_of: Callable[[Any], list[str]]) -> list[str]:
    turns = ["#" + ",".join(map(str, node.turns))] if node.turns else []
    unseen = [f"+{len(node.unseen())} more"] if node.unseen() else []
    lines = [*turns, *["goal"] * node.is_goal, *lines_of(node.state), node.values, *unseen]
    return list(filter(None, lines))


def place(node: Node, left: float, pitch: float) -> float:
    """Puts each leaf in the next column, and a parent over its children. Gives the right edge."""
    right = left
    for child in node.children.values():
        right = place(child, right, pitch)
    right = max(right, left + pitch)
    node.x = (left + right) / 2
    return right


@canvas.without_latex()
def draw(search: Search[Any, Any], lines_of: Callable[[Any], list[str]]) -> Figure:
    from matplotlib.patches import Rectangle

    top = grown(search)
    nodes = [(node, depth, label_of(node, lines_of)) for node, depth in top.descendants()]
    if not nodes or len("".join(lines_of(nodes[0][0].state))) > MOST_CHARACTERS:
        raise InputError("These states are too large to draw as a tree. Use a smaller puzzle.")
    width = CHARACTER_WIDTH * max(len(line) for *_, lines in nodes for line in lines) + 0.8
    height = LINE_HEIGHT * max(len(lines) for *_, lines in nodes) + 0.6
    right, rows = place(top, 0, width + GAP_ACROSS), 1 + max(depth for _, depth, _ in nodes)
    page = max(right + GAP_ACROSS, LEAST_WIDTH)
    figure, axes = blank_page(page, TITLE_HEIGHT + rows * (height + GAP_DOWN) - 1, POINTS / 72)
    title = "# gives the order of expansion; a dashed state was only generated"
    axes.text(page / 2, TITLE_HEIGHT / 2, title, size=POINTS + 1, ha="center", va="center")
    for node, depth, lines in nodes:
        x, y = node.x + (page - right) / 2, TITLE_HEIGHT + depth * (height + GAP_DOWN)
        for child in node.children.values():
            ends = [x, x + child.x - node.x], [y + height, y + height + GAP_DOWN]
            axes.plot(*ends, color="0.45", linewidth=0.8)
        role = "moved" if node.is_goal else "cleared" if node.turns else "empty"
        style = "--" if role == "empty" else "-"
        axes.add_patch(
            Rectangle(
                (x - width / 2, y), width, height, fc=COLOURS[role], ec="0.3", ls=style, lw=0.7
            )
        )
        text = canvas.literal("\n".join(lines))
        axes.text(
            x, y + height / 2, text, size=POINTS, family="monospace", ha="center", va="center"
        )
    return canvas.finished(figure)
