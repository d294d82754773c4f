"""`lexdb evaluate`."""

from dataclasses import asdict
from pathlib import Path
from statistics import fmean
from typing import Annotated

import typer
from typer import Argument, Option

from lexdb.cli import options as opt
from lexdb.cli import output
from lexdb.session import DEFAULT_CORPUS, Session

Files = Annotated[list[Path], Argument(metavar="GOLD...")]

app = typer.Typer(name="evaluate", help="Score against gold data, beside baselines.", no_args_is_help=True)


def _list(format_name: str, rows: list[dict[str, object]], *left_out: str) -> None:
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
    from lexdb.evaluation.frames import evaluate_frames
    from lexdb.readers.parser import chosen_model

    scores = [evaluate_frames(file, chosen_model(model)) for file in files]
    _list(
        format,
        [{"file": str(file), **asdict(own)} for file, own in zip(files, scores, strict=True)],
        "confusions",
    )
    for file, own in zip(files, scores, strict=True) if format == "table" else ():
        output.heading(f"Commonest confusions in {file}")
        output.table(["gold", "lexdb", "count"], own.confusions, "  ")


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
    from lexdb.evaluation import verbs as scoring
    from lexdb.induction.evidence import evidence_of
    from lexdb.induction.verb_features import Thresholds
    from lexdb.store import runs

    golds = {str(file): scoring.read_gold(file) for file in files}
    scope = Session(db, corpus).scope()
    rows: list[dict[str, object]] = []
    if not paper_tables and not seeds:
        members = runs.read(scope.connection, scope.run("verbs", run), "verb_member", columns=["lemma", "class_id"])
        _list(format, [{"file": file, **asdict(scoring.score(gold, members))} for file, gold in golds.items()])
        return
    thresholds = Thresholds(min_frequency, min_verbs, head_frequency, head_verbs, max_uses, frame_table)
    with evidence_of(scope.connection, corpus) as evidence:
        for file, gold in golds.items():
            if paper_tables:
                rows += [
                    {"file": file, **asdict(row)} for row in scoring.paper_tables(evidence, gold, seed, thresholds)
                ]
            else:
                scores = [asdict(own) for own in scoring.recluster(evidence, gold, seeds or 1)]
                means = {name: fmean(own[name] for own in scores) for name in ("mpur", "acc", "f")}
                spread = {
                    "lowest_f": min(own["f"] for own in scores),
                    "highest_f": max(own["f"] for own in scores),
                }
                rows.append({"file": file, **scores[0], **means, **spread})
    _list(format, rows)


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
    from lexdb.evaluation.preferences import evaluate_preferences
    from lexdb.semtyping.lexicons import Stored

    scope = Session(db, corpus).scope()
    lexicon = Stored(scope.connection, scope.run("slots", run))
    _list(
        format,
        [{"file": str(file), **asdict(row)} for file in files for row in evaluate_preferences(lexicon, corpus, file)],
    )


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
    from lexdb.evaluation import typing as scoring
    from lexdb.ingest.batches import read_files
    from lexdb.semtyping.lexicons import Stored

    scope = Session(db, corpus).scope()
    lexicon = Stored(scope.connection, scope.run("slots", run))
    rows = scoring.located_mentions(read_files(paths, from_, model))
    measures = scoring.evaluate_typing(rows, lexicon) + (
        [scoring.evaluate_agreement(rows, lexicon, gold)] if gold else []
    )
    output.records(format, scoring.Measure, measures)
