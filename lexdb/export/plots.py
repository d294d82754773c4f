"""Pictures, as SVG or PNG."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from lexdb.base.errors import LexdbError, printable
from lexdb.base.files import opening, replacing
from lexdb.base.results import Verb
from lexdb.export.tree import Node

_STYLE = {
    "text.parse_math": False,
    "svg.fonttype": "none",
    "axes.spines.top": False,
    "axes.spines.right": False,
}
_INK = "#1f5673"
_MOST_FRAMES = 12


def plot_types(root: Node, members: Mapping[int, Sequence[str]], path: Path, force: bool) -> None:
    leaves = root.leaves()
    with matplotlib.rc_context(_STYLE):  # type: ignore[arg-type]
        figure = Figure(figsize=(10, 1 + 0.2 * len(leaves)), layout="constrained")
        axes = figure.subplots()
        for node in root.walk():
            for child in node.children:
                axes.plot(
                    [child.height, node.height, node.height],
                    [child.row, child.row, node.row],
                    color=_INK,
                    linewidth=1,
                )
        labels = [printable(f"{leaf.name}: {', '.join(members[leaf.type_id or 0][:4])}")[:70] for leaf in leaves]
        axes.set_yticks(range(len(leaves)), labels, fontsize=8)
        axes.yaxis.tick_right()
        axes.spines["left"].set_visible(False)
        axes.set(xlim=(root.height * 1.02 + 0.01, 0), ylim=(len(leaves), -1), xlabel="distance between types")
        _save(figure, path, force)


def plot_frames(verbs: Sequence[Verb], path: Path, force: bool) -> None:
    shares = [{frame.frame: 100 * frame.share for frame in verb.frames} for verb in verbs]
    frames = sorted(
        {name for own in shares for name in own},
        key=lambda name: (-sum(own.get(name, 0) for own in shares), name),
    )
    frames, thickness = frames[:_MOST_FRAMES], 0.8 / len(verbs)
    with matplotlib.rc_context(_STYLE):  # type: ignore[arg-type]
        figure = Figure(figsize=(8, 1.5 + len(frames) * (0.15 + 0.13 * len(verbs))), layout="constrained")
        axes = figure.subplots()
        bars = [
            axes.barh(
                [row - 0.4 + (n + 0.5) * thickness for row in range(len(frames))],
                [own.get(name, 0) for name in frames],
                thickness,
            )
            for n, own in enumerate(shares)
        ]
        axes.set_yticks(range(len(frames)), frames)
        axes.invert_yaxis()
        axes.set_xlabel("% of the verb's uses")
        axes.legend(bars, [printable(verb.verb.replace("_", " ")) for verb in verbs], loc="lower right")
        _save(figure, path, force)


def _save(figure: Figure, path: Path, force: bool) -> None:
    if path.suffix.lower() not in (".svg", ".png"):
        raise LexdbError(f"Cannot tell the format of {path}. End its name with .svg or .png.")
    with replacing(path, "a plot", lambda old: "Matplotlib" in opening(old)[:2000], force) as file:
        figure.savefig(file, format=path.suffix[1:].lower(), dpi=150)
