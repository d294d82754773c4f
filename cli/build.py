"""`lexdb build` and `lexdb cluster`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

import lexdb
from lexdb.base.errors import printable
from lexdb.cli import options as opt
from lexdb.cli.output import notice
from lexdb.cli.runs import print_run
from lexdb.lexicon import DEFAULT_CORPUS

Background = Annotated[
    bool, Option("--background", help="Smooth towards the bundled lexicon in full. Default: by the corpus's size.")
]
Classes = Annotated[int | None, Option("-k", "--classes", min=1, help="How many. Default: chosen from the data.")]
Use = Annotated[bool, Option("--use", help="Make an experiment the current run.")]

cluster = typer.Typer(name="cluster", help="Run one of the jobs of build, with options.", no_args_is_help=True)


def build(
    background: Background = False,
    seed: opt.Seed = 0,
    scheduler: opt.Scheduler = None,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """Find head classes, verb classes, semantic types and patterns.

    Example: lexdb build
    """
    for run in lexdb.connect(db, corpus).build(background=background, seed=seed, scheduler=scheduler):
        _report(run)


def _report(run: lexdb.Run) -> None:
    figures = ", ".join(f"{value:,} {name}" for name, value in run.summary.items() if isinstance(value, int))
    state = "" if run.current else f" It is an experiment; to make it current, run: lexdb runs use {run.id}"
    notice(f"Run {run.id} ({run.kind}, {run.method}): {figures}.{state}")
    if missing := run.summary.get("missing"):
        notice(f"Not in the corpus: {printable(', '.join(missing))}")


def _show(lexicon: lexdb.Lexicon, run: lexdb.Run, format_name: str) -> None:
    print_run(lexicon, run.id, run.kind, format_name)
    _report(run)


@cluster.command()
def heads(
    number: Annotated[int, Option("-n", "--heads", min=2, help="How many of the commonest heads to cluster.")] = 500,
    classes: Annotated[
        int | None, Option("-k", "--classes", min=2, help="Default: 30, or fewer for few heads.")
    ] = None,
    head_frequency: opt.HeadFrequency = None,
    head_verbs: opt.HeadVerbs = None,
    seed: opt.Seed = 0,
    format: opt.Format = opt.Listing.table,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """Selectional preference classes of the commonest argument heads.

    Example: lexdb cluster heads -n 200 -k 20
    """
    lexicon, limits = lexdb.connect(db, corpus), {"head_frequency": head_frequency, "head_verbs": head_verbs}
    _show(lexicon, lexicon.cluster_heads(heads=number, classes=classes, seed=seed, **limits), format)


@cluster.command()
def verbs(
    verb_list: Annotated[
        Path | None, Option("--verbs", help="Cluster only the verbs in this file's first column.")
    ] = None,
    classes: Classes = None,
    features: Annotated[str | None, Option(metavar="F1..F17", help="A feature set of Sun & Korhonen's.")] = None,
    method: Annotated[
        str | None,
        Option(help="views (the default), or the paper's mncut or pairwise (with F15 unless told)."),
    ] = None,
    min_frequency: opt.MinFrequency = None,
    min_verbs: opt.MinVerbs = None,
    head_frequency: opt.HeadFrequency = None,
    head_verbs: opt.HeadVerbs = None,
    max_uses: opt.MaxUses = 10_000,
    frame_table: opt.FrameTable = None,
    seed: opt.Seed = 0,
    use: Use = False,
    format: opt.Format = opt.Listing.table,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """Verb classes. With --verbs, --features or --method the run is an experiment.

    Example: lexdb cluster verbs --verbs mine.tsv -k 17 --features F15
    """
    lexicon, limits = lexdb.connect(db, corpus), opt.thresholds(locals())
    run = lexicon.cluster_verbs(
        verb_list, classes=classes, features=features, method=method, seed=seed, use=use, **limits
    )
    _show(lexicon, run, format)


@cluster.command()
def slots(
    method: Annotated[str | None, Option(help="ontology (the default), or Liakata & Pulman's autoclass.")] = None,
    classes: Classes = None,
    background: Background = False,
    columns: Annotated[int, Option(min=1, help="For autoclass: how many fillers are attributes.")] = 100,
    selection: Annotated[
        str, Option(help="For autoclass: choose them by frequency, or by idf (frequency × idf).")
    ] = "frequency",
    tries: Annotated[int, Option(min=1, help="For autoclass: how many searches.")] = 50,
    seed: opt.Seed = 0,
    use: Use = False,
    format: opt.Format = opt.Listing.table,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """Semantic types, their dendrogram, and verb patterns. With --method the run is an experiment.

    Example: lexdb cluster slots --method autoclass -k 32
    """
    lexicon, paper = lexdb.connect(db, corpus), {"columns": columns, "selection": selection, "tries": tries}
    _show(
        lexicon,
        lexicon.cluster_slots(method=method, classes=classes, background=background, seed=seed, use=use, **paper),
        format,
    )
