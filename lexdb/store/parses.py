"""Stored parses: a block for each run of sentences that were read together.

A block has its words and its links, each compressed by Zstandard. Within, the number of rows comes
first, then their numbers and codes, then the distinct texts that the codes stand for, each ended by NUL.
Numbers have four bytes, and are laid out a byte of a column at a time, so that most of them are runs of zeros.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

import numpy as np
import polars as pl

from lexdb.base.coded import Coded, combined
from lexdb.base.columns import as_text, cut_up
from lexdb.base.compression import zstd
from lexdb.readers.batch import EDGE_TEXTS, SENTENCES, WORD_TEXTS, Batch, conform
from lexdb.store import bulk, queries
from lexdb.store.connection import Connection

_WORD_NUMBERS, _EDGE_NUMBERS = ["sentence", "position", "start"], ["sentence", "head", "dep"]
_NUMBERS, _BYTES = 4, 4  # in a row, with its code; and in a number
_SENTENCES_AT_ONCE = 10_000


def packed(batch: Batch) -> pl.DataFrame:
    """A block for each part: `part`, `sentences`, `scheme`, `tokens` and `edges`."""
    parts, firsts, sizes = np.unique(batch.sentences["part"].to_numpy(), return_index=True, return_counts=True)
    return pl.DataFrame(
        {
            "part": parts,
            "sentences": sizes,
            "scheme": batch.sentences["scheme"].gather(firsts),
            "tokens": pl.Series(_blocks(batch.words, _WORD_NUMBERS, firsts), dtype=pl.Binary),
            "edges": pl.Series(_blocks(batch.links, _EDGE_NUMBERS, firsts), dtype=pl.Binary),
        }
    )


def _blocks(rows: Coded, names: Sequence[str], firsts: np.ndarray) -> list[bytes]:
    """Each block counts its sentences and its codes from 0."""
    (sentence, *others), codes, texts = (rows[name] for name in names), rows.codes, rows.distinct
    row_cuts, text_cuts = np.array([0, codes.size]), np.array([0, texts.height])
    if firsts.size > 1:
        if (np.diff(sentence) < 0).any():
            order = np.argsort(sentence, kind="stable")
            sentence, *others, codes = (column.take(order) for column in (sentence, *others, codes))
        row_cuts = np.append(np.searchsorted(sentence, firsts), codes.size)
        block = np.arange(firsts.size).repeat(np.diff(row_cuts))
        own, examples = combined(block, codes)
        texts, text_cuts = texts[codes[examples]], np.searchsorted(examples, row_cuts)
        sentence, codes = sentence - firsts[block], own - text_cuts[block]
    planes, (text, ends) = _planes([sentence, *others, codes.astype(np.int32)]), as_text(texts)
    compress = partial(zstd.ZstdCompressor(1).compress, mode=zstd.ZstdCompressor.FLUSH_FRAME)
    return [
        compress(np.concatenate([np.array([b - a], "<i4").view(np.uint8), planes[..., a:b].ravel(), text[c:d]]).data)
        for (a, b), (c, d) in list(zip(pairwise(row_cuts), pairwise(ends[text_cuts]), strict=True))[: firsts.size]
    ]


def _planes(numbers: Sequence[np.ndarray]) -> np.ndarray:
    """By column, byte and row, with the lowest byte first."""
    planes = np.zeros((_NUMBERS, _BYTES, numbers[0].size), np.uint8)
    for column, own in zip(numbers, planes, strict=True):
        bits = int(np.bitwise_or.reduce(column))
        for byte in (n for n in range(_BYTES) if bits >> 8 * n):
            own[byte] = column >> 8 * byte
    return planes


def unpacked(blocks: pl.DataFrame, texts: pl.Series | None = None) -> Batch:
    """The batch that these blocks hold, a part for each. The sentences in their `repeats` have no words or links."""
    counts = blocks["sentences"].to_numpy()
    parts, firsts = np.arange(blocks.height).repeat(counts), counts.cumsum() - counts
    sentences = pl.DataFrame({"part": parts, "scheme": blocks["scheme"].gather(parts), "text": texts})
    words = _rows(blocks["tokens"], _WORD_NUMBERS, WORD_TEXTS, firsts)
    links = _rows(blocks["edges"], _EDGE_NUMBERS, EDGE_TEXTS, firsts)
    counted = np.ones(parts.size, dtype=bool)
    for first, repeats in zip(firsts, blocks.get_column("repeats", default=[]), strict=False):
        counted[first + repeats.to_numpy()] = False
    words, links = (rows.where(counted[rows["sentence"]]) for rows in (words, links))
    return Batch(conform(sentences, SENTENCES), words, links)


def _rows(blocks: pl.Series, names: Sequence[str], columns: Sequence[str], firsts: np.ndarray) -> Coded:
    tables, texts, known = [], [], 0
    for block, first in zip(map(zstd.decompress, blocks), firsts, strict=True):
        size = int.from_bytes(block[:_BYTES], "little") * _NUMBERS * _BYTES
        planes = np.frombuffer(block, np.uint8, size, _BYTES).reshape(_NUMBERS, _BYTES, -1)
        tables.append(
            planes.transpose(0, 2, 1).copy().view("<i4")[..., 0] + np.array([[first], [0], [0], [known]], np.int32)
        )
        texts.append(block[_BYTES + size :])
        known += texts[-1].count(0) // len(columns)
    *numbers, codes = np.concatenate(tables, axis=1)
    text = b"".join(texts)
    cells = pl.Series(cut_up(text, np.append(0, np.flatnonzero(np.frombuffer(text, np.uint8) == 0) + 1)))
    cells = cells.str.strip_suffix("\0").replace("", None)
    distinct = pl.DataFrame({name: cells.gather_every(len(columns), n) for n, name in enumerate(columns)})
    return Coded(pl.DataFrame(dict(zip(names, numbers, strict=True))), codes.astype(np.intp), distinct)


def stored(connection: Connection, source_ids: Sequence[int]) -> Iterator[pl.DataFrame]:
    """These sources' blocks, a batch's worth at a time, each with the `id` of its first sentence."""
    for group in _index(connection, source_ids).partition_by("group"):
        yield bulk.fetch(connection, queries.statement("corpus.parses"), {"ids": group["id"].to_list()})


def batches(connection: Connection, source_ids: Sequence[int]) -> int:
    return _index(connection, source_ids)["group"].n_unique()


def _index(connection: Connection, source_ids: Sequence[int]) -> pl.DataFrame:
    index = bulk.fetch(connection, queries.statement("corpus.parse_index"), {"sources": list(source_ids)})
    return index.with_columns(group=pl.col("sentences").cum_sum() // _SENTENCES_AT_ONCE)
