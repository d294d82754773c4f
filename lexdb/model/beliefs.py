"""What is believed of an argument before its corpus has a say: a probability for each node of the ontology.

Rows have `sentence_text`, and the `start` and `end` of their `head` in it, and `entity`. A probability belongs to a
node alone, not to the nodes above it; `ONTOLOGY.under` adds those up.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
import polars as pl

from lexdb.base.columns import among, as_matrix
from lexdb.grammar.fillers import filler
from lexdb.grammar.heads import QUANTITIES
from lexdb.grammar.lists import WORDS
from lexdb.model import encoder
from lexdb.model.classifier import classifier, inputs
from lexdb.model.ontology import ONTOLOGY

# Where a tagger's class of names lies. Any other class, such as "gene", stands for the type of that name.
_TAGGED = {
    "person": ["Person"],
    "organisation": ["Human Group"],
    "place": ["Place", "Structure", "Nation"],
    "product": ["Artefact", "Software"],
    "work": ["Communication"],
    "number": [],
    "date": [],
}
_FIRM = r" (Inc|Corp|Corporation|Co|Company|Ltd|Limited|(?i:plc)|LLC|AG|SA|NV|GmbH)\.?$"
_TAGGER_ERRS = 0.03
_GUESS_FLOOR = 0.02
_SHAPES = r"\d", r"^\p{Lu}+$", r"^\p{Lu}\p{Ll}+$", r"\p{Ll}\p{Lu}", " ", r"^.{1,4}$"
# The basic level: the nodes two below the root, and those above them.
FAMILIES = np.eye(len(ONTOLOGY), dtype=np.float32)[[ONTOLOGY.path(n)[:3][-1] for n in range(len(ONTOLOGY))]][
    :, ONTOLOGY.depths <= 2
]
FEATURES = encoder.WIDTH + FAMILIES.shape[1] + 2 + len(_SHAPES)
# One name stands for both of a pair: Sox9 for a gene and its protein, France for a land and its state.
_TWINS = [[ONTOLOGY.node(name) for name in pair] for pair in (("Gene", "Protein"), ("Country", "Nation"))]


def described(rows: pl.DataFrame) -> pl.DataFrame:
    """The rows with `fixed`, the node of a clause, quantity or personal pronoun; `noun`; `named`; and `term`.

    A term is a noun's head, in lower case unless that would be another word. "It" is neither fixed nor a noun.
    """
    head, entity = pl.col("head"), pl.col("entity")
    lower = head.str.to_lowercase()
    by_class = {name: ONTOLOGY.node(name.title()) for name in (*QUANTITIES, "proposition", "person")}
    common = lower.is_in(classifier().common_nouns.implode())
    is_noun = (entity == "date") & common & (head == lower) | (entity == "person") & ~lower.is_in(WORDS["personal"])
    is_noun |= (entity == "number") & head.str.contains(r"^\p{L}+-?\d")  # a tagger takes "Wnt4" for one
    is_noun |= (entity == "date") & head.str.contains(r"^\p{L}{3,}\d\p{L}?$")
    fixed = pl.when(~is_noun).then(entity.replace_strict(by_class, default=None, return_dtype=pl.Int32))
    singular = lower.str.strip_suffix("s").is_in(classifier().common_nouns.implode())
    capitalised = (entity == "name") & (common | singular) & head.str.contains(r"^\p{Lu}\p{Ll}{4,}$")  # as in a heading
    rows = rows.with_columns(fixed=fixed).with_columns(noun=pl.col("fixed").is_null() & filler().is_not_null())
    return rows.with_columns(
        named=((entity != "date") | ~common).fill_null(False) & entity.is_not_null() & pl.col("noun") & ~capitalised,
        term=pl.when("noun").then(pl.when(common & ~capitalised.fill_null(False)).then(head).otherwise(lower)),
    )


@dataclass(frozen=True)
class Beliefs:
    """Of nouns. `open` ones are names, or symbols that WordNet lacks, which a corpus learns of by their `features`."""

    kinds: np.ndarray
    nodes: np.ndarray
    open: np.ndarray
    features: np.ndarray


def spans(nouns: pl.DataFrame) -> list[encoder.Span]:
    """A name counts whole."""
    found = []
    for text, start, end, head, named in nouns.select("sentence_text", "start", "end", "head", "named").iter_rows():
        first = text.find(head, max(end - len(head), 0), start + len(head)) if named else -1
        found.append((text, start, end) if first < 0 else (text, first, first + len(head)))
    return found


def believed(nouns: pl.DataFrame, vectors: np.ndarray | None) -> Beliefs:
    """`vectors` are the encoder's for the `spans`. Without them the rows need only `head`, `entity` and `named`."""
    places = [(head, 0, len(head)) for head in nouns["head"]] if vectors is None else spans(nouns)
    words = pl.DataFrame(places, {"text": pl.String, "start": pl.Int64, "end": pl.Int64}, orient="row")
    known, named = classifier(), nouns["named"].to_numpy()
    reading = known.read(words.with_columns(lemma=nouns["head"], named=nouns["named"]), vectors)
    kinds, tags = reading.kinds, nouns["entity"].zip_with(nouns["named"], nouns["entity"].clear(nouns.height))
    for tag in tags.drop_nulls().unique():
        kinds[among(tags, [tag])] *= _likelihood(tag)[known.node_of]
    firms = named & nouns["head"].str.contains(_FIRM).to_numpy()
    kinds[firms] *= _likelihood("company")[known.node_of]
    counted = pl.col("text").str.slice(0, "end").str.contains(r"\b\d+(\.\d+)? [\p{Ll}/]{1,5}$|\d [mμµn]M$")
    units = words.select(counted).to_series().to_numpy() & ~reading.listed  # "40 μg"
    kinds[units] = known.kind_rates * (known.node_of == ONTOLOGY.node("Unit"))
    nodes = known.by_node(kinds := normalised(kinds))
    written = words.select(pl.col("text").str.slice("start", pl.col("end") - pl.col("start"))).to_series()
    flags = [named, reading.listed, *(written.str.contains(shape).to_numpy() for shape in _SHAPES)]
    vector = np.zeros((nouns.height, encoder.WIDTH)) if vectors is None else inputs(vectors, named)[:, : encoder.WIDTH]
    vector /= np.linalg.norm(vector, axis=1, keepdims=True).clip(1e-6)
    features = np.column_stack([vector, nodes @ FAMILIES / 2, np.column_stack(flags) / 3]).astype(np.float32)
    return Beliefs(
        kinds,
        nodes,
        (named | ~reading.listed & ~written.str.contains(r"^\p{L}\p{Ll}{4,}$").to_numpy()) & ~units,
        features,
    )


@cache
def _likelihood(tag: str) -> np.ndarray:
    names = _TAGGED.get(tag, [name for name in ONTOLOGY.names if name.lower() == tag.replace("_", " ")])
    return np.where(ONTOLOGY.below(*names) | (not names), 1, _TAGGER_ERRS).astype(np.float32)


def normalised(weights: np.ndarray) -> np.ndarray:
    return weights / weights.sum(axis=1, keepdims=True).clip(1e-30)


def sharpened(nodes: np.ndarray) -> np.ndarray:
    """What a corpus says of a word is partly noise, which scatters; so the family with most votes gains."""
    nodes = nodes.clip(0)
    return normalised(nodes * (nodes @ FAMILIES @ FAMILIES.T) ** 2)


def corrected(nodes: np.ndarray, features: np.ndarray, lessons: pl.DataFrame) -> np.ndarray:
    """Beliefs about names, kept as far as a corpus has found each node to be trusted; its regression has the rest."""
    listed, trust, guess = ONTOLOGY.nodes(lessons["type_id"].to_numpy()), np.ones(len(ONTOLOGY)), np.zeros_like(nodes)
    trust[listed], guess[:, listed] = lessons["trust"], features @ as_matrix(lessons["weights"]).T
    kept = nodes * trust.astype(np.float32)
    guess = sharpened(guess + 1e-4 * nodes)
    mixed = sharpened(kept + guess * (1 - kept.sum(axis=1, keepdims=True)))
    # Within a family, the corpus knows best which kinds its names are of.
    leaning = mixed * np.sqrt(guess + _GUESS_FLOOR)
    return leaning * ((mixed @ FAMILIES) / (leaning @ FAMILIES).clip(1e-30) @ FAMILIES.T)


def shifted(nodes: np.ndarray, lessons: pl.DataFrame) -> np.ndarray:
    """Beliefs about common nouns, leaning to the nodes that are commoner in a corpus than in SemCor."""
    shift = np.ones(len(ONTOLOGY), np.float32)
    shift[ONTOLOGY.nodes(lessons["type_id"].to_numpy())] = lessons["shift"]
    return normalised(nodes * shift)


def with_twins_joined(nodes: np.ndarray) -> np.ndarray:
    """The likelier of two twins takes the probability of both."""
    nodes = nodes.copy()
    for pair in _TWINS:
        both = nodes[:, pair]
        nodes[:, pair] = np.eye(2)[both.argmax(axis=1)] * both.sum(axis=1, keepdims=True)
    return nodes
