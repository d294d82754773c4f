"""Stored parses: blocks of consecutive sentences, as Zstandard-compressed CSV of tokens and of edges."""

import io
from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl

from lexdb.compression import zstd
from lexdb.readers.batch import EDGES, SENTENCES, TOKENS, Batch, conform
from lexdb.store import bulk, queries
from lexdb.store.connection import Connection

_TOKEN_COLUMNS = ["sentence", "position", "form", "lemma", "tag", "upos", "entity", "start"]
_SENTENCES_AT_ONCE = 10_000


def packed(batch: Batch) -> pl.DataFrame:
    """A block for each part: `part`, `sentences`, `scheme`, `tokens` and `edges`."""
    blocks = (
        batch.sentences.with_row_index("first")
        .group_by("part", maintain_order=True)
        .agg(pl.col("first", "scheme").first(), sentences=pl.len())
    )
    firsts = blocks["first"].to_numpy().astype(np.int32)
    return blocks.drop("first").with_columns(
        tokens=_compressed(batch.tokens.select(_TOKEN_COLUMNS), firsts),
        edges=_compressed(batch.edges.sort("sentence", maintain_order=True), firsts),
    )


def _compressed(rows: pl.DataFrame, firsts: np.ndarray) -> pl.Series:
    """Write all the rows at once, with sentences counted from their block's first, and cut the text up."""
    sentence = rows["sentence"].to_numpy()
    own_first = firsts[np.searchsorted(firsts, sentence, side="right") - 1]
    text = io.BytesIO()
    rows.with_columns(sentence=pl.Series(sentence - own_first)).write_csv(text, include_header=False)
    data = text.getbuffer()
    cuts = [0] * firsts.size + [len(data)]
    if firsts.size > 1:
        line_starts = np.append(0, np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n")) + 1)
        cuts[:-1] = line_starts[np.searchsorted(sentence, firsts)]
    return pl.Series([zstd.compress(data[cuts[n] : cuts[n + 1]], 1) for n in range(firsts.size)], dtype=pl.Binary)


def unpacked(blocks: pl.DataFrame, texts: pl.Series | None = None) -> Batch:
    """The batch that these blocks hold, a part for each."""
    counts = blocks["sentences"].to_numpy()
    parts = np.arange(blocks.height).repeat(counts)
    sentences = pl.DataFrame({"part": parts, "scheme": blocks["scheme"].gather(parts), "text": texts})

    def rows(column: str, names: Sequence[str], schema: pl.Schema) -> pl.DataFrame:
        parts = [zstd.decompress(block) for block in blocks[column]]
        if not any(parts):
            return schema.to_frame()
        frame = pl.read_csv(b"".join(parts), has_header=False, schema={name: schema[name] for name in names})
        shift = (counts.cumsum() - counts).repeat([part.count(b"\n") for part in parts])
        return conform(frame.with_columns(pl.col("sentence") + pl.Series(shift)), schema)

    return Batch(
        conform(sentences, SENTENCES),
        rows("tokens", _TOKEN_COLUMNS, TOKENS),
        rows("edges", EDGES.names(), EDGES),
    )


def stored(connection: Connection, source_ids: Sequence[int]) -> Iterator[pl.DataFrame]:
    """These sources' blocks, a batch's worth at a time, each with the `id` of its first sentence."""
    index = bulk.fetch(connection, queries.statement("corpus.parse_index"), {"sources": list(source_ids)})
    for group in index.with_columns(group=pl.col("sentences").cum_sum() // _SENTENCES_AT_ONCE).partition_by("group"):
        yield bulk.fetch(connection, queries.statement("corpus.parses"), {"ids": group["id"].to_list()})
