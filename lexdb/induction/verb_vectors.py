"""The default picture of a verb: seven views of its behaviour, each given an equal say.

Each view is a table of counts, reduced over the whole vocabulary, so that what verbs have in common
is learned from thousands of them even when few are to be clustered. The subject of an intransitive
use is kept apart from that of a transitive one, which lets alternations show.
"""

from collections.abc import Callable

import numpy as np
import polars as pl
from scipy import sparse

from lexdb.clustering.kmeans import kmeans
from lexdb.clustering.vectors import ppmi, reduced, root_shares, unit_rows
from lexdb.grammar.inventory import frames
from lexdb.induction.evidence import Evidence
from lexdb.induction.matrices import Tally, hashed, of_contexts, tallied, to_matrix
from lexdb.induction.nouns import Nouns

_VIEW_SIZE, _SIZE = 100, 500
_NOUN_CLASSES = 30


def verb_vectors(
    evidence: Evidence, nouns: Nouns, contexts: pl.DataFrame, verbs: pl.Series, trusted: np.ndarray, seed: int
) -> np.ndarray:
    """A unit vector for each of `verbs`. Only the `trusted` ones shape the space."""
    labels, _ = kmeans(nouns.vectors[nouns.trusted], min(_NOUN_CLASSES, int(nouns.trusted.sum())), seed, restarts=3)
    noun_classes = pl.DataFrame({"word": nouns.heads.filter(nouns.trusted), "class": labels.astype(str)})
    slot = pl.when(pl.col("slot") == "subj", ~pl.col("transitive")).then(pl.lit("sole")).otherwise("slot")
    features: list[tuple[str | pl.Expr, ...]] = [
        (slot, "word"),
        ("slot", "transitive", "class"),
        ("coarse", "slot"),
        ("slot", "transitive"),
    ]
    tallies = [Tally() for _ in features]
    for batch in evidence.batches("Clustering verbs"):
        rows = _described(batch.arguments.filter(pl.col("lemma").is_in(verbs.implode())), noun_classes)
        for tally, feature in zip(tallies, features, strict=True):
            tally.add(hashed(tallied(rows, "lemma", *feature)))
    words, classes, shapes, slots = (tally.total() for tally in tallies)
    views: list[tuple[pl.DataFrame, Callable[[sparse.sparray], sparse.csr_array]]] = [
        (words, ppmi),
        (classes, ppmi),
        (classes, root_shares),
        (shapes, root_shares),
        (slots, root_shares),
        (of_contexts(contexts.filter(relation="adverb")), ppmi),
        (of_contexts(contexts.filter(relation="and")), ppmi),
    ]
    least = (5, 3) if trusted.sum() > 500 else (0, 2)
    parts = [reduced(weigh(to_matrix(view, verbs, *least).matrix), _VIEW_SIZE, trusted, seed) for view, weigh in views]
    # A verb that a view has not seen stays at its centre.
    parts = [unit_rows(part - part[trusted].mean(axis=0)) * part.any(axis=1, keepdims=True) for part in parts]
    return reduced(np.hstack(parts), _SIZE, trusted, seed)


def _described(arguments: pl.DataFrame, classes: pl.DataFrame) -> pl.DataFrame:
    """Pronouns and classes of names stay as they are; any other head gets a broad class."""
    itself = pl.col("filler").is_null() | pl.col("filler").str.starts_with("<")
    return (
        arguments.with_columns(
            word=pl.coalesce("filler", "head"),
            coarse=pl.col("scf").replace_strict({scf: frame.coarse for scf, frame in frames().items()}),
        )
        .join(classes, "word", "left")
        .with_columns(pl.when(itself).then("word").otherwise("class").alias("class"))
    )
