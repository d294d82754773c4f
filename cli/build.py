"""`lexdb build` and `lexdb cluster`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

import lexdb
from lexdb.cli import options as opt
from lexdb.cli.output import notice
from lexdb.cli.runs import print_run
from lexdb.errors import printable
from lexdb.session import DEFAULT_CORPUS, Session

if TYPE_CHECKING:
    from lexdb.induction.jobs import Jobs
    from lexdb.store.runs import Result

Background = Annotated[bool, Option("--background", help="Smooth a small corpus towards the bundled lexicon.")]
Classes = Annotated[int | None, Option("-k", "--classes", min=1, help="How many. Default: chosen from the data.")]
Use = Annotated[bool, Option("--use", help="Make an experiment the current run.")]

cluster = typer.Typer(name="cluster", help="Run one of the jobs of build, with options.", no_args_is_help=True)


def build(
    background: Background = False, seed: opt.Seed = 0, corpus: opt.Corpus = DEFAULT_CORPUS, db: opt.Db = None
) -> None:
    """Find head classes, verb classes, semantic types and patterns.

    Example: lexdb build
    """
    for run in lexdb.connect(db, corpus).build(background=background, seed=seed):
        _report(run)


def _report(run: lexdb.Run) -> None:
    figures = ", ".join(f"{value:,} {name}" for name, value in run.summary.items() if isinstance(value, int))
    state = "" if run.current else f" It is an experiment; to make it current, run: lexdb runs use {run.id}"
    notice(f"Run {run.id} ({run.kind}, {run.method}): {figures}.{state}")
    if missing := run.summary.get("missing"):
        notice(f"Not in the corpus: {printable(', '.join(missing))}")


def _perform(session: Session, seed: int, job: Callable[["Jobs"], "Result"], use: bool, format_name: str) -> None:
    from lexdb.induction.jobs import perform

    (run,) = perform(session.connection, session.corpus, seed, lambda jobs: [job(jobs)], use)
    print_run(session.scope(), run.id, run.kind, format_name)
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
    options = {"heads": number, "classes": classes, "frequency": head_frequency, "verbs": head_verbs}
    _perform(Session(db, corpus), seed, lambda jobs: jobs.heads(**options), True, format)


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
    from lexdb.induction.verb_features import Thresholds
    from lexdb.readers import tables

    wanted = [verb for (verb,) in tables.read_table(verb_list, {"verb": tables.verb})] if verb_list else None
    thresholds = Thresholds(min_frequency, min_verbs, head_frequency, head_verbs, max_uses, frame_table)
    _perform(
        Session(db, corpus),
        seed,
        lambda jobs: jobs.verbs(method, features, wanted=wanted, classes=classes, thresholds=thresholds),
        use or not (verb_list or features or method),
        format,
    )


@cluster.command()
def slots(
    method: Annotated[str | None, Option(help="soft (the default), or Liakata & Pulman's autoclass.")] = None,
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

    Example: lexdb cluster slots -k 32
    """
    _perform(
        Session(db, corpus),
        seed,
        lambda jobs: jobs.slots(method, classes, background, columns, selection, tries),
        use or not method,
        format,
    )
