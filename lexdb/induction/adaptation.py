"""What a corpus teaches of its own words, with no word list for any domain.

A common noun leans towards those of its senses whose types the corpus's other nouns have.

A name gets a vote from each noun that the text says it is. A noun that follows names in compounds votes too, if the
text elsewhere says that those names are of its kind: "gene" does, and "expression" does not. (One that follows
several names, of which nothing else is known, is given the benefit of the doubt.) But "expression" then
passes on the votes of the names that it follows. The names with votes show how far general knowledge and the entity
tagger can be trusted here, and a regression on them judges the others in their place.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from lexdb.base.columns import as_lists, index_in
from lexdb.clustering.vectors import nearest, unit_rows
from lexdb.induction.samples import Sample
from lexdb.model import encoder
from lexdb.model.beliefs import (
    FAMILIES,
    believed,
    corrected,
    described,
    normalised,
    sharpened,
    shifted,
    with_twins_joined,
)
from lexdb.model.classifier import classifier
from lexdb.model.decision import USUAL_SAY, corpus_say
from lexdb.model.ontology import ONTOLOGY

_CLASSIFIES, _DOUBT = 0.3, 3  # the least agreement for a compound's noun to vote, as if so many more names disagreed
_PASSED_ON = 0.5  # the worth of a vote that comes by a shared noun
_RIDGE = 1.0
_STATED_SAY = 0.85  # the corpus's share in a belief about a name that has many votes
_LISTED_VOTES, _NEAREST_LISTED, _LEAST_LIKENESS, _FULL_LIKENESS = 6, 3, 0.5, 0.8
_PRIOR_NAMES, _TRUSTED = 5, 0.8  # names' worth of trust to begin with; and agreement that is as good as votes allow
_GUESS_VOTES = 1.5  # what the regression is worth beside a word's own votes
_ONE_KIND = 1.5  # the power that lets the likeliest kind of a name prevail: most names have just one
_SHIFT, _SHIFT_ROUNDS, _LEAST_RATE = 0.8, 4, 0.001
# Nouns of these kinds say what part a thing plays, and not what it is: "Acme is a problem".
_ROLES = ONTOLOGY.below(
    "Cognition", "State", "Attribute", "Relation", "Quantity", "Time", "Collection", "Possession", "Act"
) & ~ONTOLOGY.below("Disease")
_PEOPLE = ONTOLOGY.below("Person")  # English puts a title before the name: "the Senate leader" is not the Senate


@dataclass(frozen=True)
class Adaptation:
    """What the corpus says that each term of the sample is, and how much that counts; and lessons for new names."""

    told: np.ndarray
    say: np.ndarray
    lessons: pl.DataFrame


def adapt(sample: Sample, explanations: pl.DataFrame, listed: pl.DataFrame) -> Adaptation:
    is_open, read = sample.terms["open"].to_numpy(), sample.terms["read"].to_numpy()
    votes, told = _made_exact(_votes(sample, explanations)), sample.usual.copy()
    taught, known = _taught(sample, listed)
    votes += taught
    counts = sample.terms["count"].to_numpy()
    lessons = _lessons(sample.features[is_open], sample.usual[is_open], votes[is_open])
    lessons = lessons.with_columns(shift=_shift(sample.usual[~is_open], counts[~is_open]))
    guess = corrected(sample.usual[is_open], sample.features[is_open], lessons)
    told[is_open] = normalised(with_twins_joined(sharpened(_GUESS_VOTES * guess + votes[is_open])) ** _ONE_KIND)
    told[~is_open] = shifted(sample.usual[~is_open], lessons)
    of_names = np.maximum(corpus_say(sample.usual, told), _STATED_SAY * _weights(votes))
    say = np.where(is_open, of_names, USUAL_SAY * read / (read + 1))
    lent = (taught.sum(axis=1) / _LISTED_VOTES).clip(None, 1) * (known | ~is_open)
    told += lent[:, None] * (normalised(taught) - told)
    say += lent * (1 - say)
    return Adaptation(told, say.astype(np.float32), lessons)


def _made_exact(votes: np.ndarray) -> np.ndarray:
    """That a name is a substance does not deny that it is a gene. Such a vote goes to the kinds that names here are."""
    below = ONTOLOGY.under.T * ((_weights(votes) @ normalised(votes)) ** 2 + np.eye(len(ONTOLOGY), dtype=np.float32))
    return with_twins_joined(votes @ normalised(below))


def _taught(sample: Sample, listed: pl.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Votes from the terms that people have listed, for themselves and for those most like them; and which they are."""
    terms = sample.terms.with_row_index("row").with_columns(key=pl.col("shown").str.to_lowercase())
    rows = listed.with_columns(key=pl.col("term").str.to_lowercase()).join(terms, "key")
    rows = (
        rows.filter(~pl.col("cased") | (pl.col("shown") != pl.col("key")))
        .sort("row", "type_id")
        .unique("row", keep="last", maintain_order=True)
    )
    places, nodes = (
        rows["row"].to_numpy(),
        np.eye(len(ONTOLOGY), dtype=np.float32)[ONTOLOGY.nodes(rows["type_id"].to_numpy())],
    )
    votes, known = np.zeros_like(sample.usual), np.zeros(terms.height, bool)
    if places.size:
        vectors = unit_rows(sample.features[:, : encoder.WIDTH] - sample.features[:, : encoder.WIDTH].mean(axis=0))
        near, cosines = nearest(vectors, places, _NEAREST_LISTED)
        for column in range(near.shape[1]):
            likeness = ((cosines[:, column] - _LEAST_LIKENESS) / (_FULL_LIKENESS - _LEAST_LIKENESS)).clip(0, 1)
            votes += _LISTED_VOTES / _NEAREST_LISTED * likeness[:, None] * nodes[places.searchsorted(near[:, column])]
        votes[places], known[places] = _LISTED_VOTES * nodes, True
    return votes, known


def _shift(usual: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """How much likelier each node is here than in SemCor (Saerens, Latinne & Decaestecker 2002)."""
    base, weights, told = classifier().base_rates, counts.astype(np.float32), usual
    for _ in range(_SHIFT_ROUNDS):
        rates = (weights @ told + base / _LEAST_RATE) / (weights.sum() + 1 / _LEAST_RATE)
        shift = ((rates + _LEAST_RATE) / (base + _LEAST_RATE)) ** _SHIFT
        told = normalised(usual * shift)
    return shift


def _weights(votes: np.ndarray) -> np.ndarray:
    return (votes.sum(axis=1) ** 2 / (votes.sum(axis=1) ** 2 + 1)).astype(np.float32)


def _trust(usual: np.ndarray, votes: np.ndarray) -> np.ndarray:
    """For each family, how far the votes bear out the beliefs that names are of it."""
    believed_in = usual @ FAMILIES * _weights(votes)[:, None]
    agreed = (believed_in * (sharpened(votes) @ FAMILIES)).sum(axis=0) / _TRUSTED
    overall = (agreed.sum() + _PRIOR_NAMES) / (believed_in.sum() + _PRIOR_NAMES)
    return ((agreed + _PRIOR_NAMES * overall) / (believed_in.sum(axis=0) + _PRIOR_NAMES)).clip(0, 1)


def _lessons(features: np.ndarray, usual: np.ndarray, votes: np.ndarray) -> pl.DataFrame:
    """For each node, the `trust` in beliefs that names are of it, and the `weights` that predict their votes for it."""
    weighted = features.T * _weights(votes)
    weights = np.linalg.solve(weighted @ features + _RIDGE * np.eye(len(weighted)), weighted @ sharpened(votes))
    weights, trust = weights.T.astype(np.float32).round(4), FAMILIES @ _trust(usual, votes)
    return pl.DataFrame({"type_id": ONTOLOGY.ids, "trust": trust, "weights": as_lists(weights)})


def _votes(sample: Sample, explanations: pl.DataFrame) -> np.ndarray:
    """Terms × nodes."""
    terms = sample.terms["term"]
    rows = described(explanations.with_columns(head="word", entity=pl.lit(None, pl.String)))
    rows = (
        rows.join(sample.terms.filter("open"), "term", "semi")
        .group_by("term", "relation", "context")
        .agg(pl.col("count").sum())
    )
    rows, nouns = rows.sort(pl.all()), rows["context"].unique().sort()
    if rows.is_empty():
        return np.zeros_like(sample.usual)
    general = believed(pl.DataFrame({"head": nouns}).with_columns(entity=pl.lit(None, pl.String), named=False), None)
    place = index_in(nouns, terms)
    kinds = np.where(place[:, None] >= 0, sample.usual[place], general.nodes) * ~_ROLES * ~general.open[:, None]

    def links(relation: str) -> sparse.csr_array:
        own = rows.filter(relation=relation)
        cells = index_in(own["term"], terms), index_in(own["context"], nouns)
        return sparse.csr_array((np.sqrt(own["count"].to_numpy(), dtype=np.float32), cells), (len(terms), len(nouns)))

    stated, before = links("is") @ kinds, links("before")
    # "Exporter" and "regulator" are said of anything that acts, so they only bear out that a name is a person's.
    stated[:, _PEOPLE] *= (sample.usual @ _PEOPLE > 0.5)[:, None]
    # Where what the text states bears general knowledge out, that stands, and compounds are judged by it too.
    is_open = sample.terms["open"].to_numpy()
    trusted = sample.usual @ FAMILIES * _trust(sample.usual[is_open], stated[is_open]) ** 2
    trusted[terms.str.contains(r"\d").to_numpy()] = 0  # general knowledge has none of a symbol
    families, follows = normalised(stated) @ FAMILIES + trusted, (before > 0).T.astype(np.float32)
    agreed = ((follows @ families) * (kinds @ FAMILIES)).sum(axis=1) + (follows.sum(axis=1) >= _DOUBT)
    agreement = agreed / (follows @ families.sum(axis=1) + _DOUBT)
    doubted = 1 - trusted.sum(axis=1, keepdims=True)
    votes = with_twins_joined(stated + doubted * (before @ (kinds * ~_PEOPLE * (agreement >= _CLASSIFIES)[:, None])))
    passed = follows @ (votes / votes.sum(axis=1, keepdims=True).clip(1))
    passed /= passed.sum(axis=1, keepdims=True) + _DOUBT + (follows @ trusted.sum(axis=1))[:, None]
    passed *= ~_PEOPLE * (passed @ FAMILIES @ FAMILIES.T)
    return with_twins_joined(votes + _PASSED_ON * doubted * (follows.T @ passed))
