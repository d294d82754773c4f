"""`lexdb plot`."""

from pathlib import Path
from typing import Annotated

import typer

import lexdb
from lexdb.cli import options as opt
from lexdb.cli.output import notice
from lexdb.export.tree import tree_of
from lexdb.lexicon import DEFAULT_CORPUS

Output = Annotated[Path, typer.Option("--output", "-o", help="Ends in .svg or .png.")]

app = typer.Typer(name="plot", help="Draw the types or some verbs' frames.", no_args_is_help=True)


@app.command()
def types(
    output: Output = Path("types.svg"), force: opt.Force = False, corpus: opt.Corpus = DEFAULT_CORPUS, db: opt.Db = None
) -> None:
    """The labelled dendrogram of the types.

    Example: lexdb plot types -o types.png
    """
    from lexdb.export.plots import plot_types

    lexicon = lexdb.connect(db, corpus)
    plot_types(tree_of(lexicon.dendrogram()), {own.type_id: own.members for own in lexicon.types()}, output, force)
    notice(f"Wrote {output}.")


@app.command()
def frames(
    verbs: list[str],
    output: Output = Path("frames.svg"),
    force: opt.Force = False,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """The share of each frame, for one or several verbs.

    Example: lexdb plot frames raise cut fall
    """
    from lexdb.export.plots import plot_frames

    lexicon = lexdb.connect(db, corpus)
    plot_frames([lexicon.verb(verb) for verb in verbs], output, force)
    notice(f"Wrote {output}.")
