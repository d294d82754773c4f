"""CoNLL-U, for parses and for typed text."""

import json
import re
from collections.abc import Mapping
from urllib.parse import quote

import polars as pl

from lexdb.base.errors import harmless, printable
from lexdb.base.results import Passage
from lexdb.export.cells import plain
from lexdb.readers.batches import Read

Notes = Mapping[tuple[int, int], str]  # for MISC, by sentence and position


def parsed(read: Read, part: int | None = None, notes: Notes | None = None) -> str:
    """The parses of a batch or of one part. GRs form no tree, so they go in DEPS and HEAD is left empty."""
    batch, keys = read.batch, ["sentence", "position"]
    sentences = batch.sentences.with_row_index("sentence").cast({"sentence": pl.Int32})
    name = pl.coalesce("document", "source")
    first = pl.col("number") == 1
    opens = first | name.ne_missing(name.shift(fill_value=name.first()))
    of_files = pl.lit(pl.Series([piece.metadata for piece in read.pieces], dtype=pl.String)).gather("part")
    sentences = sentences.join(batch.documents, "sentence", "left", maintain_order="left").with_columns(
        name=name,
        opens=opens | pl.col("sentence").is_in(batch.documents["sentence"].implode()),
        metadata=pl.coalesce("metadata", pl.when(first).then(of_files)),
    )
    sentences = sentences if part is None else sentences.filter(part=part)
    tree = pl.col("scheme") == "dependency"
    edges = (
        batch.edges.join(sentences, "sentence")
        .sort("head", "label")
        .group_by("sentence", position="dep")
        .agg(
            pl.col("head", "label").filter(tree).first(),
            deps=pl.format("{}:{}", "head", "label").filter(~tree).str.join("|"),
        )
    )
    noted = pl.DataFrame(
        [(*word, note) for word, note in (notes or {}).items()],
        {**dict.fromkeys(keys, pl.Int32), "note": pl.String},
        orient="row",
    )
    joined = (pl.col("start").shift(-1) == pl.col("start") + pl.col("form").str.len_chars()) & (
        pl.col("position").shift(-1) > 1
    )
    entity = pl.when(pl.col("entity") != "O").then("NER=" + pl.col("entity"))
    misc = pl.concat_str(
        entity, pl.when(joined).then(pl.lit("SpaceAfter=No")), "note", separator="|", ignore_nulls=True
    )
    columns = [pl.col(name) for name in ("position", "form", "lemma", "upos", "tag")]
    columns += [pl.lit("_"), pl.col("head"), pl.col("label"), pl.col("deps"), misc]
    line = pl.concat_str(
        [column.cast(pl.String).replace("", None).fill_null("_") for column in columns], separator="\t"
    )
    tokens = batch.tokens.join(sentences, "sentence", "semi", maintain_order="left")
    for extra in (edges, noted):
        tokens = tokens.join(extra, keys, "left", maintain_order="left")
    bodies = tokens.with_columns(line=line).group_by("sentence").agg(body=pl.col("line").str.join("\n"))
    rows = sentences.join(bodies, "sentence", maintain_order="left")
    return "".join(
        f"# newdoc id = {printable(document)}\n" * opens
        + _meta_comments(metadata)
        + harmless(f"# sent_id = {sent_id or number}\n# text = {text}\n{body}\n\n")
        for opens, document, metadata, sent_id, number, text, body in rows.select(
            "opens", "name", "metadata", "sent_id", "number", "text", "body"
        ).rows()
    )


def _meta_comments(metadata: str | None) -> str:
    fields = json.loads(metadata or "{}")
    return "".join(f"# meta::{plain(key).replace('=', ' ')} = {plain(value)}\n" for key, value in fields.items())


def typed(read: Read, part: int, passage: Passage) -> str:
    """Each argument's head gains SemType and Args in MISC. CoNLL-U input keeps every line that it had."""
    found: dict[tuple[int, int], list[tuple[str, str]]] = {}
    for word, argument in zip(passage.words, passage.arguments, strict=True):
        found.setdefault(word, []).append((argument.type or "_", f"{argument.verb}:{argument.slot}"))
    notes = {
        word: f"SemType={_value([t for t, _ in pairs])}|Args={_value([a for _, a in pairs])}"
        for word, pairs in found.items()
    }
    if read.format != "conll":
        return parsed(read, part, notes)
    piece, starts = read.pieces[part], read.batch.sentences["line"]
    lines = piece.text.rstrip().split("\n")
    for (sentence, position), note in notes.items():
        at = next(
            n
            for n in range(starts[sentence] - piece.line + position - 1, len(lines))
            if lines[n].startswith(f"{position}\t")
        )
        before, _, misc = lines[at].rstrip().rpartition("\t")
        kept = [item for item in misc.split("|") if item != "_" and not item.startswith(("SemType=", "Args="))]
        lines[at] = before + "\t" + "|".join([*kept, note])
    return harmless("\n".join(lines)) + "\n\n"


def _value(items: list[str]) -> str:
    return ",".join(re.sub(r"[\s|=,%]", lambda found: quote(found[0]), item) for item in items)
