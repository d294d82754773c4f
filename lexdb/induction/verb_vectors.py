"""The default picture of a verb: nine views of its behaviour, each given an equal say.

Seven are tables of counts, reduced over the whole vocabulary, so that what verbs have in common is learned from
thousands of them even when few are to be clustered. The subject of an intransitive use is kept apart from that of a
transitive one, which lets alternations show. Two are the encoder's: of the verb in the corpus, and of the bare word.
"""

from collections.abc import Iterator

import numpy as np
import polars as pl
from scipy import sparse

from lexdb.base.columns import index_in
from lexdb.clustering.vectors import ppmi, reduced, root_shares, unit_rows
from lexdb.grammar.inventory import frames
from lexdb.induction.evidence import Evidence
from lexdb.induction.matrices import Tally, hashed, of_contexts, tallied, to_matrix
from lexdb.induction.nouns import Nouns
from lexdb.induction.samples import Sample
from lexdb.model import encoder
from lexdb.model.beliefs import believed
from lexdb.model.ontology import ONTOLOGY

_VIEW_SIZE, _SIZE = 100, 500
_LEVELS, _LEAST_BELIEF = (2, 3, 4), 0.3  # of the types that a head counts for
_ROWS_AT_ONCE = 20_000


def verb_vectors(
    evidence: Evidence,
    nouns: Nouns,
    contexts: pl.DataFrame,
    sample: Sample,
    verbs: pl.Series,
    trusted: np.ndarray,
    seed: int,
) -> np.ndarray:
    """A unit vector for each of `verbs`. Only the `trusted` ones shape the space."""
    views = _counted(evidence, nouns, contexts, verbs, (5, 3) if trusted.sum() > 500 else (0, 2))
    parts = [reduced(view, _VIEW_SIZE, trusted, seed) for view in views]
    parts += [reduced(_centred(view, trusted), _VIEW_SIZE, trusted, seed) for view in _encoded(sample, verbs)]
    return reduced(np.hstack([_centred(part, trusted) for part in parts]), _SIZE, trusted, seed)


def _centred(vectors: np.ndarray, trusted: np.ndarray) -> np.ndarray:
    """A verb that a view has not seen stays at its centre."""
    return unit_rows(vectors - vectors[trusted].mean(axis=0)) * vectors.any(axis=1, keepdims=True)


def _encoded(sample: Sample, verbs: pl.Series) -> Iterator[np.ndarray]:
    places, sums = index_in(sample.uses["lemma"], verbs), np.zeros((len(verbs) + 1, encoder.WIDTH), np.float32)
    for start in range(0, places.size, _ROWS_AT_ONCE):
        own = places[start : start + _ROWS_AT_ONCE] % len(sums)
        cells = sparse.csr_array((np.ones(own.size, np.float32), (own, np.arange(own.size))), (len(sums), own.size))
        sums += cells @ sample.verbs[start : start + _ROWS_AT_ONCE]
    yield unit_rows(sums[:-1])
    yield unit_rows(encoder.encode([(f"They {verb} it.", 5, 5 + len(verb)) for verb in verbs])[:, 0])


def _counted(
    evidence: Evidence, nouns: Nouns, contexts: pl.DataFrame, verbs: pl.Series, least: tuple[int, int]
) -> Iterator[sparse.csr_array]:
    types, word = _types_of(nouns.heads.filter(nouns.trusted)), pl.col("word")
    slot = pl.when(pl.col("slot") == "subj", ~pl.col("transitive")).then(pl.lit("sole")).otherwise("slot")
    coarse = pl.col("scf").replace_strict({scf: frame.coarse for scf, frame in frames().items()})
    words, classes, shapes, slots = (Tally() for _ in range(4))
    for batch in evidence.batches("Clustering verbs"):
        rows = batch.arguments.filter(pl.col("lemma").is_in(verbs.implode())).with_columns(
            word=pl.coalesce("filler", "head")
        )
        words.add(hashed(tallied(rows, "lemma", slot, word)))
        shapes.add(hashed(tallied(rows, "lemma", coarse, "slot")))
        slots.add(hashed(tallied(rows, "lemma", "slot", "transitive")))
        # Pronouns and classes of names stay as they are.
        rows = rows.group_by(
            "lemma", "slot", "transitive", "word", itself=pl.col("filler").str.starts_with("<").fill_null(True)
        ).len()
        rows = rows.join(types, "word", "left").filter(pl.col("itself") | pl.col("type").is_not_null())
        feature = pl.struct("slot", "transitive", pl.coalesce("type", word)).hash()
        classes.add(
            rows.group_by(word="lemma", feature=feature).agg(
                count=(pl.col("len") * pl.col("percent").fill_null(100)).sum()
            )
        )

    def matrix(counts: pl.DataFrame) -> sparse.csr_array:
        return to_matrix(counts, verbs, *least).matrix

    by_type = matrix(classes.total().with_columns(pl.col("count") / 100))
    yield from (ppmi(matrix(words.total())), ppmi(by_type), root_shares(by_type))
    yield from (root_shares(matrix(tally.total())) for tally in (shapes, slots))
    yield from (ppmi(matrix(of_contexts(contexts.filter(relation=relation)))) for relation in ("adverb", "and"))


def _types_of(heads: pl.Series) -> pl.DataFrame:
    """Each `word`'s likely types at the middle levels, with the `percent` chance of each."""
    heads = heads.filter(~heads.str.starts_with("<"))
    truth = (
        believed(heads.to_frame("head").with_columns(entity=pl.lit(None, pl.String), named=False), None).nodes
        @ ONTOLOGY.under
    )
    rows, nodes = np.nonzero((truth > _LEAST_BELIEF) & np.isin(ONTOLOGY.depths, _LEVELS))
    return pl.DataFrame(
        {"word": heads.gather(rows), "type": nodes.astype(str), "percent": (100 * truth[rows, nodes]).astype(int)}
    )
