"""Which sentences a corpus has already, by each one's 64-bit XXH3 hash.

A load appends a row for each first byte that its sentences have. Reading those rows back costs less
than an index with an entry for every sentence, whose pages each load would rewrite at random.
"""

import numpy as np
import polars as pl
import xxhash

from lexdb.store import bulk, queries
from lexdb.store.connection import Connection

_STORED = np.dtype(">u8")
_BUCKETS_AT_ONCE = 16


def fingerprints(texts: pl.Series) -> np.ndarray:
    """0 for an empty text."""
    hashes = np.fromiter(map(xxhash.xxh3_64_intdigest, texts.cast(pl.Binary).to_list()), np.uint64, len(texts))
    return hashes * (texts != "").to_numpy()


def record(connection: Connection, corpus_id: int, load_id: int, prints: np.ndarray) -> int:
    """Store some sentences' fingerprints. Returns how many repeat one another, or one that was there."""
    prints = prints[prints > 0]
    new, _ = np.unique(prints, return_counts=True)  # asked for counts, it sorts, which is quicker than hashing
    buckets, firsts = np.unique((new >> np.uint64(56)).astype(np.int16), return_index=True)
    seen = np.zeros(new.size, dtype=bool)
    for n in range(0, buckets.size, _BUCKETS_AT_ONCE):
        values = {"corpus": corpus_id, "buckets": buckets[n : n + _BUCKETS_AT_ONCE].tolist()}
        rows = connection.execute(queries.statement("corpus.fingerprints"), values, binary=True)
        old = np.frombuffer(b"".join(row for (row,) in rows), _STORED).astype(np.uint64)
        places = np.searchsorted(new[:-1], old)
        seen[places[new[places] == old]] = True
    if new.size:
        stored = [part.tobytes() for part in np.split(new.astype(_STORED), firsts[1:])]
        rows_to_add = pl.DataFrame({"bucket": buckets, "prints": stored})
        bulk.copy_into(connection, "fingerprint", rows_to_add, corpus_id=corpus_id, load_id=load_id)
    return int(prints.size - new.size + seen.sum())
