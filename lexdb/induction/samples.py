"""Reads a sample of the corpus's sentences with the encoder.

Each term has its few sentences with the lowest hash of their text read. So the sample depends on the content alone, and
more text changes little of it. Many terms share the lowest sentences, and every noun in one that is read counts.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse
from threadpoolctl import threadpool_limits

from lexdb.base import downloads, settings
from lexdb.base.columns import index_in
from lexdb.base.workers import workers
from lexdb.induction.evidence import Evidence
from lexdb.model import encoder
from lexdb.model.beliefs import Beliefs, believed, spans
from lexdb.store.ids import USES_PER_SENTENCE

_SENTENCES_FOR_A_USE = 200_000  # for every so many, a term needs one use more to have sentences of its own
_SMALL_CORPUS = 50_000  # sentences, below which a term has three times as many read
_SENTENCES_AT_ONCE = 1000


@dataclass(frozen=True)
class Sample:
    """`rows` are the arguments that were read, and `nodes` what is believed of each.

    `terms` has `term`, `count`, `read` and `open`, and `usual` and `features` are the means of each one's rows.
    `verbs` has the encoder's vector for each of the `uses`.
    """

    rows: np.ndarray
    nodes: np.ndarray
    terms: pl.DataFrame
    usual: np.ndarray
    features: np.ndarray
    uses: pl.Series
    verbs: np.ndarray


def _read(nouns: pl.DataFrame, verbs: pl.DataFrame) -> tuple[Beliefs, np.ndarray]:
    wanted = [*spans(nouns), *verbs.select("sentence_text", "verb_start", "verb_end").rows()]
    order = sorted(range(len(wanted)), key=lambda n: wanted[n][0])
    vectors = encoder.encode([wanted[n] for n in order])[np.argsort(order)]
    of_verbs = vectors[nouns.height :, 0] - vectors[nouns.height :, 1] / 2
    return believed(nouns, vectors[: nouns.height]), of_verbs.astype(np.float16)


def sample(evidence: Evidence, arguments: pl.DataFrame, scheduler: str | None = None) -> Sample:
    """`arguments` are all the corpus's, as `described`."""
    downloads.encoder_files()
    hashes, in_sentence = evidence.sentence_hashes(), pl.col("id") // USES_PER_SENTENCE
    nouns = (
        arguments.select("noun", "id", "head", "entity", "named", "term", "start", "end")
        .with_row_index("row")
        .filter("noun")
    )
    nouns = nouns.with_columns(sentence=in_sentence).join(hashes, "sentence")
    count, least = pl.len().over("term"), 1 + hashes.height // _SENTENCES_FOR_A_USE
    quota = ((1 + count // least).log(2) * (3 if hashes.height < _SMALL_CORPUS else 1)).ceil()
    lowest = nouns.filter(pl.col("hash").rank("dense").over("term") <= quota).select("hash").unique().sort("hash")
    chosen = hashes.join(lowest.with_columns(part=pl.int_range(pl.len()) // _SENTENCES_AT_ONCE), "hash")
    texts = chosen.join(evidence.texts(chosen["sentence"]), "sentence")
    terms = nouns.group_by("term").len("count").sort("term")
    nouns = nouns.join(texts.drop("hash"), "sentence").sort("hash", "start", "term", "entity", "id", "row")
    terms = terms.join(nouns.group_by("term").len("read"), "term", maintain_order="left")
    uses = (
        evidence.uses.select("id", "verb_start", "verb_end", sentence=in_sentence)
        .join(texts, "sentence")
        .sort("hash", "verb_start", "id")
    )

    sums: np.ndarray | None = None
    nodes, verbs, parts = [], [], zip(nouns.partition_by("part"), uses.partition_by("part"), strict=True)
    with threadpool_limits(1), workers(settings.cores(), False, scheduler) as pool:
        for (own, _), (beliefs, vectors) in pool.map(_read, parts, lambda part: part):
            seen, places = np.unique(index_in(own["term"], terms["term"]), return_inverse=True)
            facts = np.column_stack([beliefs.open, beliefs.nodes, beliefs.features])
            sums = np.zeros((terms.height, facts.shape[1]), np.float32) if sums is None else sums
            sums[seen] += sparse.csr_array((np.ones(places.size, np.float32), (places, np.arange(places.size)))) @ facts
            nodes.append(beliefs.nodes.astype(np.float16))
            verbs.append(vectors)
    assert sums is not None  # the caller has seen to it that there are nouns
    sums /= terms["read"].to_numpy()[:, None]
    is_open, usual, features = np.split(sums, [1, 1 + nodes[0].shape[1]], axis=1)
    terms = terms.with_columns(open=is_open[:, 0] > 0.5)
    return Sample(nouns["row"].to_numpy(), np.vstack(nodes), terms, usual, features, uses["id"], np.vstack(verbs))
