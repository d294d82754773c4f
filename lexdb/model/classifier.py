"""What kind of thing a noun is in its sentence, by general knowledge. scripts/train_classifier.py makes the weights.

A small network reads the vectors of the word and its sentence. It scores every *kind*, a pair of an ontology node and
a WordNet supersense, and also each sense that WordNet lists for the word, beside how common that sense is. A word
that WordNet lacks has the first score, and the senses of the words that end like it.
"""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
import polars as pl
from scipy import sparse
from scipy.special import softmax

from lexdb.base.columns import index_in
from lexdb.model.ontology import DATA, ONTOLOGY
from lexdb.model.senses import FORM, candidates

_UNLISTED = {False: 0.02, True: 0.3}  # the chance of a sense that WordNet lacks, for a common noun and for a name
_ENDING_SAY, _SHORTEST_ENDING, _FEWEST_ALIKE = 0.7, 4, 2.5


def inputs(vectors: np.ndarray, named: np.ndarray) -> np.ndarray:
    """The encoder leaves much of the sentence in each word, so half of that is taken out."""
    return np.hstack([vectors[:, 0] - vectors[:, 1] / 2, vectors[:, 1], named[:, None]], dtype=np.float32)


@dataclass(frozen=True)
class Reading:
    """For each noun: P(kind), and whether WordNet has the word."""

    kinds: np.ndarray
    listed: np.ndarray


class Classifier:
    def __init__(self, folder: Path) -> None:
        with np.load(folder / "classifier.npz") as stored:
            self._weights = dict(stored)
        self._senses = pl.read_parquet(folder / "senses.parquet")
        self.common_nouns = self._senses.filter(~pl.col("proper"))["entry"].unique()
        self.supersenses = self._weights["supersenses"]
        self.node_of = ONTOLOGY.nodes(self._weights["kind_types"])
        self.supersense_of = self._weights["kind_supersenses"]
        self._nodes = np.eye(len(ONTOLOGY), dtype=np.float32)[self.node_of]
        self.kind_rates = self._weights["base_rates"]
        self.base_rates = self.kind_rates @ self._nodes

    def by_node(self, kinds: np.ndarray) -> np.ndarray:
        return kinds @ self._nodes

    def first_kinds(self, entries: pl.Series) -> np.ndarray:
        """The kind of each entry's first sense in WordNet; the commonest kind for one that it lacks."""
        first = self._senses.unique("entry", keep="first")
        place = index_in(entries, first["entry"])
        return np.where(
            place >= 0, self._weights["kind_of"][first["synset"].to_numpy()[place]], self.kind_rates.argmax()
        )

    @cached_property
    def _backwards(self) -> tuple[list[str], np.ndarray, np.ndarray]:
        """The senses of WordNet's plain nouns, in order of the words spelt backwards, with their kinds and chances."""
        rows = self._senses.filter(~pl.col("proper"), pl.col("entry").str.contains("^[a-z]+$"))
        chance = pl.col("prior").exp() / pl.col("prior").exp().sum().over("entry")
        rows = rows.select("synset", chance=chance, word=pl.col("entry").str.reverse()).sort("word", "synset")
        return rows["word"].to_list(), self._weights["kind_of"][rows["synset"].to_numpy()], rows["chance"].to_numpy()

    def _ending_like(self, lemma: str) -> np.ndarray | None:
        """The kinds of the words that end most like this one: "hepatocyte" is what "leukocyte" and "osteocyte" are."""
        (words, kinds, chances), backwards = self._backwards, lemma[::-1]
        for length in range(len(lemma) - 2, _SHORTEST_ENDING - 1, -1):
            first, last = (bisect_left(words, backwards[:length] + end) for end in ("", "~"))
            whole = first < last and length > _SHORTEST_ENDING and words[first] == backwards[:length]
            if whole or (first < last and chances[first:last].sum() >= _FEWEST_ALIKE):
                return np.bincount(kinds[first:last], chances[first:last], self.kind_rates.size)
        return None

    def read(self, nouns: pl.DataFrame, vectors: np.ndarray | None) -> Reading:
        """`nouns` has text, start, end, lemma and named. Without their `vectors`, only the words themselves count."""
        weights, named, size = self._weights, nouns["named"].to_numpy(), nouns.height
        if vectors is None:
            logits = np.tile(np.log(weights["base_rates"]), (size, 1))
            meanings, heeded = np.zeros((size, weights["senses"].shape[1]), np.float32), 0
        else:
            given = inputs(vectors, named)
            hidden = np.maximum(given @ weights["hidden"] + weights["hidden_bias"], 0)
            logits, heeded = hidden @ weights["kinds"] + weights["kinds_bias"], weights["kind_weight"]
            meanings = np.hstack([given, hidden]) @ weights["meanings"]
        found = candidates(nouns, self._senses)
        row, synset, way = (found[name].to_numpy().astype(np.intp) for name in ("row", "synset", "found"))
        kind = weights["kind_of"][synset]
        scores = (meanings[row] * weights["senses"][synset]).sum(axis=1) + heeded * logits[row, kind]
        scores = (scores + found["prior"].to_numpy() + weights["found_bias"][way]) / weights["temperature"]
        best = np.full(size, -np.inf, np.float32)
        np.maximum.at(best, row, scores)
        senses = sparse.coo_array((np.exp(scores - best[row]), (row, kind)), logits.shape).toarray()
        trust = np.isfinite(best) * np.where(named, 1 - _UNLISTED[True], 1 - _UNLISTED[False]).astype(np.float32)
        kinds = softmax(logits / weights["open_temperature"], axis=1)
        for unlisted in np.flatnonzero(~np.isfinite(best) & ~named):
            if (alike := self._ending_like(nouns["lemma"][int(unlisted)])) is not None:
                both = alike * np.sqrt(kinds[unlisted] / weights["base_rates"].clip(1e-6))
                kinds[unlisted] += _ENDING_SAY * (both / both.sum() - kinds[unlisted])
        kinds *= (1 - trust)[:, None]
        kinds += senses * (trust / senses.sum(axis=1).clip(1e-30))[:, None]
        listed = np.bincount(row, ~named[row] | (way != FORM), size) > 0
        return Reading(kinds.astype(np.float32), listed)


@cache
def classifier() -> Classifier:
    return Classifier(Path(str(DATA)))
