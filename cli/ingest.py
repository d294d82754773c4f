"""`lexdb ingest`, `parse`, `extract` and `reanalyse`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

import lexdb
from lexdb.base.errors import harmless, printable
from lexdb.cli import options as opt
from lexdb.cli.output import notice, progress_bar
from lexdb.lexicon import DEFAULT_CORPUS

_PROBLEMS_SHOWN = 10


def ingest(
    paths: opt.Paths,
    from_: opt.From = None,
    text_column: opt.TextColumn = None,
    metadata: Annotated[
        Path | None, Option(metavar="TABLE", help="A CSV or TSV file of metadata, with a row for each file's name.")
    ] = None,
    count_repeats: Annotated[
        bool, Option("--count-repeats", help="Count every copy of a long sentence, and not only the first.")
    ] = False,
    skip_bad: Annotated[bool, Option("--skip-bad", help="Skip faulty sentences, and say where they were.")] = False,
    replace: Annotated[bool, Option("--replace", help="A changed file takes the place of what it was.")] = False,
    add: Annotated[bool, Option("--add", help="A changed file is stored beside what it was.")] = False,
    jobs: opt.Jobs = None,
    scheduler: opt.Scheduler = None,
    model: opt.Model = None,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """Store documents or parser output, plain or compressed.

    Example: lexdb ingest articles/ parsed.conllu.gz
    """
    try:
        with progress_bar("Ingesting") as progress:
            summary = lexdb.connect(db, corpus).ingest(
                paths,
                format=from_,
                jobs=jobs,
                skip_bad=skip_bad,
                replace=replace,
                add=add,
                scheduler=scheduler,
                model=model,
                text_column=text_column,
                metadata=metadata,
                count_repeats=count_repeats,
                progress=progress,
            )
    except lexdb.IngestError as error:
        _summarise(error.summary, corpus)
        raise
    _summarise(summary, corpus)


def _summarise(summary: lexdb.IngestSummary, corpus: str) -> None:
    if summary.unchanged:
        names = printable(", ".join(summary.unchanged[:3])) + ", ..." * (len(summary.unchanged) > 3)
        notice(f"Already ingested, so nothing changed for {_files(len(summary.unchanged))}: {names}")
    if summary.passed_over:
        notice(f"Passed over {_files(len(summary.passed_over))}:")
        for reason in summary.passed_over:
            notice(f"  {reason}")
    if summary.skipped:
        notice(f"Skipped {summary.skipped:,} bad sentence{'s' * (summary.skipped > 1)}:")
        for problem in summary.problems[:_PROBLEMS_SHOWN]:
            notice(f"  {problem}")
        if more := summary.problems[_PROBLEMS_SHOWN:]:
            notice("  and at " + printable(", ".join(f"{problem.source}:{problem.line}" for problem in more[:100])))
    if summary.files:
        notice(
            f"Ingested {_files(summary.files)} into '{corpus}' in {summary.seconds:.1f} s: "
            f"{summary.sentences:,} sentences ({summary.repeats:,} repeats, {summary.unparsed:,} unparsed), "
            f"{summary.tokens:,} tokens, {summary.uses:,} verb uses."
        )
        if summary.uncounted:
            notice(
                f"{summary.uncounted:,} of the repeats are long duplicates, which are kept but counted once. "
                "To count every copy, pass --count-repeats."
            )
        notice(f"Files by format: {', '.join(f'{count:,} {name}' for name, count in summary.formats.items())}.")


def _files(count: int) -> str:
    return f"{count:,} file{'s' * (count != 1)}"


def parse(
    paths: opt.Paths,
    from_: opt.From = None,
    text_column: opt.TextColumn = None,
    jobs: opt.Jobs = None,
    scheduler: opt.Scheduler = None,
    model: opt.Model = None,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """Parse raw text to CoNLL-U on standard output. Nothing is stored.

    Example: lexdb parse article.txt > article.conllu
    """
    sys.stdout.writelines(
        lexdb.connect(db, corpus).parse(
            paths, format=from_, model=model, jobs=jobs, scheduler=scheduler, text_column=text_column
        )
    )


def extract(
    paths: opt.Paths,
    from_: opt.From = None,
    text_column: opt.TextColumn = None,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """Print the text that is read from a document, in which its offsets count. Nothing is stored.

    Example: lexdb extract paper.pdf
    """
    sys.stdout.writelines(
        map(harmless, lexdb.connect(db, corpus).extract(paths, format=from_, text_column=text_column))
    )


def reanalyse(corpus: opt.Corpus = DEFAULT_CORPUS, db: opt.Db = None) -> None:
    """Apply the current grammar to the stored parses. The original files are not needed.

    Example: lexdb reanalyse
    """
    notice(f"Reanalysed '{corpus}': {lexdb.connect(db, corpus).reanalyse():,} verb uses. Next: lexdb build")
