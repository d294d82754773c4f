"""The options that commands share."""

import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Context, Option


class Listing(StrEnum):
    table = "table"
    tsv = "tsv"
    json = "json"


Corpus = Annotated[str, Option("--corpus", envvar="LEXDB_CORPUS", metavar="NAME", help="The corpus to use.")]
Db = Annotated[
    str | None,
    Option("--db", metavar="URL", help="A postgresql:// URL. Default: LEXDB_URL, else the embedded server."),
]
Format = Annotated[Listing, Option("--format", help="table, tsv, or json: one object a line.")]
Paths = Annotated[list[str], Argument(metavar="PATH...", help="Files, folders, or - for standard input.")]
From = Annotated[
    str | None,
    Option(
        "--from",
        metavar="FORMAT",
        help="text, markdown, html, pdf, docx, jats, tei, jsonl, csv, parquet, conll, conllu-plus, token-table, rasp, "
        "rasp-xml, candc, candc-deps, ccg-auto or ccg-xml. Default: by content.",
    ),
]
TextColumn = Annotated[
    str | None, Option(metavar="NAME", help="The column of a table, or the JSON field, to read. Default: text.")
]
Jobs = Annotated[
    int | None, Option("--jobs", min=1, help="Workers. Default: one for each core, and for CoNLL at most three.")
]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="A Dask scheduler, to work on its cluster.")]
Model = Annotated[
    str | None, Option(help="A spaCy model's folder or package. Default: LEXDB_MODEL, else en_core_web_md.")
]
Seed = Annotated[int, Option(min=0, max=2**31 - 100, help="The same seed and corpus give the same result.")]
Limit = Annotated[int, Option("--limit", "-n", min=1, max=10**8, help="The most rows to show.")]
Slot = Annotated[str | None, Option(help="subj, obj, recipient, clause, or a preposition as in pp:to.")]
Yes = Annotated[bool, Option("--yes", "-y", help="Do not ask.")]
Force = Annotated[bool, Option("--force", help="Replace the file even if it is of another kind.")]
Run = Annotated[int | None, Option(help="A run's number. Default: the current run.")]

MinFrequency = Annotated[int | None, Option(min=0, help="Keep features seen more often than this. The paper: 40.")]
MinVerbs = Annotated[int | None, Option(min=1, help="Keep features that at least so many verbs have. The paper: 5.")]
HeadFrequency = Annotated[int | None, Option(min=0, help="Cluster heads seen more often than this. The paper: 20.")]
HeadVerbs = Annotated[int | None, Option(min=0, help="Cluster heads seen with more verbs than this. The paper: 3.")]
MaxUses = Annotated[int, Option(min=1, help="The most uses of a verb that count.")]
FrameTable = Annotated[Path | None, Option(help="For F8: a table of verb, frame and count.")]


def thresholds(given: dict[str, Any]) -> dict[str, Any]:
    """The options just above, from among a command's own."""
    names = "min_frequency", "min_verbs", "head_frequency", "head_verbs", "max_uses", "frame_table"
    return {name: given[name] for name in names}


def is_listing(context: Context) -> bool:
    """Whether a group such as `types` was given no subcommand. If it has one, that inherits its options."""
    if context.invoked_subcommand:
        context.default_map = {context.invoked_subcommand: context.params}
        if context.params["corpus"] != (os.environ.get("LEXDB_CORPUS") or context.params["corpus"]):
            os.environ["LEXDB_CORPUS"] = context.params["corpus"]  # the variable would outrank an inherited default
    return not context.invoked_subcommand
