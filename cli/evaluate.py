"""`lexdb evaluate`."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from lexdb.base.results import Row
from lexdb.cli import options as opt
from lexdb.cli import output
from lexdb.lexicon import DEFAULT_CORPUS, connect

Files = Annotated[list[Path], Argument(metavar="GOLD...")]

app = typer.Typer(name="evaluate", help="Score against gold data, beside baselines.", no_args_is_help=True)


def _list(format_name: str, rows: list[Row], *left_out: str) -> None:
    output.listing(format_name, [name for name in rows[0] if name not in left_out], rows)


@app.command()
def frames(
    files: Files,
    model: opt.Model = None,
    format: opt.Format = opt.Listing.table,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """Token accuracy of frames, from tables of scf, index (of the verb, from 0) and tokens.

    Example: lexdb evaluate frames gold.tsv
    """
    rows = [{"file": str(file), **connect(db, corpus).evaluate.frames(file, model=model)} for file in files]
    _list(format, rows, "confusions")
    for row in rows if format == "table" else ():
        output.heading(f"Commonest confusions in {row['file']}")
        output.table(["gold", "lexdb", "count"], row["confusions"], "  ")


@app.command()
def events(
    files: Files,
    model: opt.Model = None,
    format: opt.Format = opt.Listing.table,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """Arguments, negation and modals, from CoNLL-U with PropBank's roles: on its trees, and on its raw text.

    Example: lexdb evaluate events roles.conllu
    """
    evaluate = connect(db, corpus).evaluate
    _list(format, [{"file": str(file), **row} for file in files for row in evaluate.events(file, model=model)])


@app.command()
def verbs(
    files: Files,
    seeds: Annotated[
        int | None,
        Option(min=1, help="Cluster the gold verbs afresh, K given, with so many seeds; show the mean."),
    ] = None,
    paper_tables: Annotated[
        bool, Option("--paper-tables", help="Sun & Korhonen's Tables 2 and 3, on this corpus.")
    ] = False,
    min_frequency: opt.MinFrequency = None,
    min_verbs: opt.MinVerbs = None,
    head_frequency: opt.HeadFrequency = None,
    head_verbs: opt.HeadVerbs = None,
    max_uses: opt.MaxUses = 10_000,
    frame_table: opt.FrameTable = None,
    seed: opt.Seed = 0,
    run: opt.Run = None,
    format: opt.Format = opt.Listing.table,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """mPUR, ACC and F of the verb classes, from verb/class tables or folders of VerbNet XML. No run is stored.

    Example: lexdb evaluate verbs levin.tsv --seeds 5
    """
    evaluate, limits = connect(db, corpus).evaluate, opt.thresholds(locals())

    def scores(file: Path) -> list[Row]:
        return (
            evaluate.paper_tables(file, seed=seed, **limits)
            if paper_tables
            else [evaluate.verbs(file, run=run, seeds=seeds)]
        )

    _list(format, [{"file": str(file), **row} for file in files for row in scores(file)])


@app.command()
def preferences(
    files: Files,
    run: opt.Run = None,
    format: opt.Format = opt.Listing.table,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """Spearman's correlation with ratings, from tables of verb, slot, head and rating.

    Example: lexdb evaluate preferences ratings.tsv
    """
    evaluate = connect(db, corpus).evaluate
    _list(format, [{"file": str(file), **row} for file in files for row in evaluate.preferences(file, run=run)])


@app.command()
def typing(
    paths: opt.Paths,
    gold: Annotated[Path | None, Option(help="Gold types: sent_id, verb_id, arg_id, arg_upos, entity_type.")] = None,
    run: opt.Run = None,
    from_: opt.From = None,
    model: opt.Model = None,
    format: opt.Format = opt.Listing.table,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """How well the types predict the arguments of new text, with no back-off.

    Example: lexdb evaluate typing articles/
    """
    _list(format, connect(db, corpus).evaluate.typing(paths, gold=gold, run=run, format=from_, model=model))


@app.command()
def types(
    paths: opt.Paths,
    gold: Annotated[Path, Option(help="A table of source, start, end, lemma, supersense and ancestors.")],
    run: opt.Run = None,
    model: opt.Model = None,
    format: opt.Format = opt.Listing.table,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """How true, informative and well calibrated the types of raw text are, by people's noun senses.

    Example: lexdb evaluate types texts/ --gold senses.tsv
    """
    _list(format, connect(db, corpus).evaluate.types(paths, gold, run=run, model=model))


@app.command()
def concepts(
    paths: opt.Paths,
    gold: Annotated[Path, Option(help="A table of source, start, end, and class.")],
    run: opt.Run = None,
    model: opt.Model = None,
    format: opt.Format = opt.Listing.table,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """How well the types of raw text tell apart people's classes of mentions.

    Example: lexdb evaluate concepts texts/ --gold concepts.tsv
    """
    _list(format, connect(db, corpus).evaluate.concepts(paths, gold, run=run, model=model))


@app.command()
def senses(
    paths: opt.Paths,
    gold: Annotated[Path, Option(help="A table of source, start, end, lemma and synset.")],
    run: opt.Run = None,
    model: opt.Model = None,
    format: opt.Format = opt.Listing.table,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """How well the senses and patterns of raw text agree with people's verb senses.

    Example: lexdb evaluate senses texts/ --gold senses.tsv
    """
    _list(format, connect(db, corpus).evaluate.senses(paths, gold, run=run, model=model))


@app.command()
def alternations(
    verbnet: Annotated[Path, Argument(help="A folder of VerbNet XML.")],
    run: opt.Run = None,
    format: opt.Format = opt.Listing.table,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """Precision, recall and F of the alternations, by the frames of VerbNet's classes.

    Example: lexdb evaluate alternations verbnet3.4/
    """
    _list(format, connect(db, corpus).evaluate.alternations(verbnet, run=run))


@app.command()
def idioms(
    gold: Annotated[Path, Argument(help="A table of verb, slot, head and fixed (yes or no).")],
    run: opt.Run = None,
    format: opt.Format = opt.Listing.table,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """How many fixed and free pairs are shown as idioms.

    Example: lexdb evaluate idioms bench/data/idioms.tsv
    """
    _list(format, connect(db, corpus).evaluate.idioms(gold, run=run))
