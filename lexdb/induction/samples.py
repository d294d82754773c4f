"""A sample of the corpus's sentences, as the encoder reads them.

Each term has its few sentences with the lowest hash of their text read. So the sample depends on the content alone, and
more text changes little of it. Many terms share the lowest sentences, and every noun in one that is read counts.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from lexdb.base.columns import index_in
from lexdb.clustering.vectors import shares
from lexdb.induction.evidence import Evidence
from lexdb.induction.matrices import strongest
from lexdb.induction.readings import STEP, Readings
from lexdb.model.beliefs import FEATURES, believed
from lexdb.model.ontology import ONTOLOGY
from lexdb.store.ids import USES_PER_SENTENCE

_USES_FOR_A_USE, _USES_AT_FIRST = 500_000, 50_000
_SMALL_CORPUS = 100_000  # verb uses, below which a term has three times as many sentences read
_LEAST_WEIGHT = 1e-3
_LEAST_OPEN = 0.25  # of a term's uses: a tagger often takes a name for a common noun
_NODES_KEPT, _HEADS_AT_ONCE = 12, 5000


@dataclass(frozen=True)
class Sample:
    """`rows` (id, place) are the arguments that were read, and `nodes` what is believed of each.

    `terms` has `term`, `count`, `read`, `shown` and `open`; `usual` and `features` are the means of each one's rows.
    `verbs` has the encoder's vector for each of the `uses` (id, lemma).
    """

    rows: pl.DataFrame
    nodes: sparse.csr_array
    terms: pl.DataFrame
    usual: np.ndarray
    features: np.ndarray
    uses: pl.DataFrame
    verbs: np.ndarray


def _least_uses(size: int) -> int:
    """What a term needs to have sentences of its own. It grows with the corpus, so that the sample hardly does."""
    return max(1 + size // _USES_FOR_A_USE, round((size / _USES_AT_FIRST) ** 0.5))


def sample(evidence: Evidence, readings: Readings) -> Sample:
    terms = evidence.tallied(lambda batch: batch.arguments.filter("noun").group_by("term").len("count"))
    many, least = 3 if evidence.size < _SMALL_CORPUS else 1, _least_uses(evidence.size)
    quotas = terms.select("term", quota=((1 + pl.col("count") // least).log(2) * many).ceil()).filter(
        pl.col("quota") > 0
    )
    lowest = pl.DataFrame(schema={"term": pl.String, "hash": pl.Int64, "quota": pl.Float64})
    for batch in evidence.batches():
        lowest = pl.concat([lowest, batch.arguments.select("term", "hash").join(quotas, "term")]).unique().sort("hash")
        lowest = lowest.filter(pl.col("hash").cum_count().over("term") <= pl.col("quota"))
    chosen, sentence = pl.col("hash").is_in(lowest["hash"].implode()), pl.col("id") // USES_PER_SENTENCE
    of_nouns, of_uses = [], []
    for batch in evidence.batches():
        own = batch.arguments.filter("noun", chosen)
        of_nouns.append(
            own.select("id", "place", "hash", "head", "entity", "named", "term", "start", "end", sentence=sentence)
        )
        of_uses.append(batch.uses.filter(chosen).select("id", "lemma", "verb_start", "verb_end", sentence=sentence))
    nouns = pl.concat(of_nouns)
    read = nouns.group_by("term").agg(read=pl.len(), shown=pl.col("head").mode().min())
    terms = terms.join(read, "term").sort("term")
    nouns = nouns.with_columns(number=index_in(nouns["term"], terms["term"]))

    sums = np.zeros((terms.height, 1 + len(ONTOLOGY) + FEATURES), np.float32)
    rows, nodes, uses, verbs = [], [], [], []
    for part in readings.of(nouns, pl.concat(of_uses)):
        records, beliefs = part.records, np.zeros((part.nouns.height, len(ONTOLOGY)), np.float32)
        np.put_along_axis(beliefs, records["nodes"].astype(np.intp), records["weights"], axis=1)
        beliefs /= beliefs.sum(axis=1, keepdims=True)
        seen, places = np.unique(part.nouns["number"].to_numpy(), return_inverse=True)
        facts = np.column_stack([records["open"], beliefs, records["features"] * np.float32(STEP)])
        sums[seen] += sparse.csr_array((np.ones(places.size, np.float32), (places, np.arange(places.size)))) @ facts
        nodes.append(sparse.csr_array(beliefs * (beliefs >= _LEAST_WEIGHT)))
        rows.append(part.nouns.select("id", "place"))
        uses.append(part.uses.select("id", "lemma"))
        verbs.append(part.vectors)
    sums /= terms["read"].to_numpy()[:, None]
    is_open, usual, features = np.split(sums, [1, 1 + len(ONTOLOGY)], axis=1)
    terms = terms.with_columns(open=is_open[:, 0] > _LEAST_OPEN)
    return Sample(
        pl.concat(rows), sparse.vstack(nodes, "csr"), terms, usual, features, pl.concat(uses), np.vstack(verbs)
    )


def by_word(nouns: pl.DataFrame, terms: pl.Series, of_terms: sparse.csr_array) -> tuple[np.ndarray, sparse.csr_array]:
    """A row of beliefs for each noun, and those rows: its term's, or else what the word alone suggests."""
    rows = index_in(nouns["term"], terms)
    unread = nouns.filter(rows < 0).select("head", "entity", "named")
    others = unread.unique().sort(pl.all())
    places = unread.join(others.with_row_index(), others.columns, "left", nulls_equal=True, maintain_order="left")
    rows[rows < 0] = len(terms) + places["index"].to_numpy()
    guesses = (
        shares(strongest(believed(part, None).nodes, _NODES_KEPT, _LEAST_WEIGHT))
        for part in others.iter_slices(_HEADS_AT_ONCE)
    )
    return rows, sparse.vstack([of_terms, *guesses], "csr", np.float32)
