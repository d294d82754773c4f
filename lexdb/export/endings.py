"""What a file's ending promises."""

from pathlib import Path

from lexdb.base.errors import LexdbError

_FORMATS = {
    "lexicon": (".lexdb", ".zip"),
    "tsv": (".tsv", ".tab", ".txt"),
    "csv": (".csv", ".txt"),
    "json": (".jsonl", ".json", ".ndjson", ".txt"),
    "newick": (".nwk", ".newick", ".tree", ".txt"),
    "tei": (".xml", ".tei"),
    "ontolex": (".ttl",),
    "html": (".html", ".htm"),
}
DICTIONARIES = ("tei", "ontolex", "html")
_NEVER_WRITTEN = (
    ".md .pdf .doc .docx .xls .xlsx .ods .parquet .feather .arrow .sql .db .sqlite .dump "
    ".rdf .owl .yaml .yml .toml .conll .conllu .svg .png .jpg .jpeg .gz .bz2 .xz .zst .tar .tgz .7z .pkl .py"
)


def format_for(path: Path | None, asked: str | None, default: str = "lexicon") -> str:
    """The format asked for, else the one that the ending names. An ending that says otherwise is refused.

    >>> format_for(Path("verbs.CSV"), None), format_for(Path("verbs.2027"), None, "tsv")
    ('csv', 'tsv')
    """
    ending = path.suffix.lower() if path else ""
    named = [name for name, endings in _FORMATS.items() if ending in endings]
    chosen = asked or (named[0] if len(named) == 1 else default)
    if chosen not in named and (named or ending in _NEVER_WRITTEN.split()):
        raise LexdbError(
            f"{path} would hold the format {chosen}, which {ending} contradicts. "
            f"End its name with {_FORMATS[chosen][0]}, or choose a --format: {', '.join(_FORMATS)}."
        )
    return chosen
