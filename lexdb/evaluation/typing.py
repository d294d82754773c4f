"""How well the types and preferences predict the arguments of new text.

Only what a slot expects, before its word is seen, is scored. Uses of "be" are left out, as in
Liakata & Pulman (2008), and so are clauses, whose type any method gets right.
"""

import logging
import os
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import polars as pl

from lexdb.base.errors import InputError, printable
from lexdb.evaluation.truth import mapped
from lexdb.grammar.fillers import PROPOSITION, UNCLASSED_NAME
from lexdb.readers import tables
from lexdb.readers.batches import Read
from lexdb.semtyping.assign import assign
from lexdb.semtyping.mentions import mentions
from lexdb.semtyping.sources import ModelSource

_DRAWS = 20
_FOLDS = 5

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Measure:
    """A percentage, except for bits. The baselines give the best single answer, and the same answers shuffled."""

    measure: str
    arguments: int
    value: float
    constant: float | None = None
    shuffled: float | None = None


def located_mentions(reads: Iterable[Read]) -> pl.DataFrame:
    """All the arguments, each with its document, sentence and word numbers."""
    parts, names, before = [], [], 0
    for read in reads:
        rows, positions = mentions(read.batch), read.batch.tokens["position"]
        sentence = read.batch.sentences[rows["sentence"]].select("sent_id", document=pl.coalesce("document", "source"))
        numbers = {"verb_id": positions.gather(rows["id"] - 1), "arg_id": positions.gather(rows["dep"] - 1)}
        parts.append(rows.with_columns(sentence.get_columns(), **numbers, id=pl.col("id") + before))
        names.append(read.batch.sentences["sent_id"])
        before += positions.len()
    ids = pl.concat(names)
    return pl.concat(parts).with_columns(shares_id=pl.col("sent_id").is_in(ids.filter(ids.is_duplicated()).implode()))


def evaluate_typing(rows: pl.DataFrame, lexicon: ModelSource, seed: int = 0) -> list[Measure]:
    rows = rows.filter(pl.col("lemma") != "be", ~pl.col("filler").is_in([PROPOSITION, UNCLASSED_NAME]))
    model = lexicon.model(rows["verb"], rows["slot"], rows["filler"].extend_constant(PROPOSITION, 1))
    heads, (slots, known) = model.find_heads(rows["filler"]), model.find_slots(rows["verb"], rows["slot"])
    selected = ~rows["adjunct"].to_numpy()
    known &= model.slots["count"].to_numpy()[slots] + model.slots["boosted"].to_numpy()[slots] > 0
    in_vocabulary = np.append(model.fillers["count"].to_numpy(), 0)[heads] > 0
    scored = selected & known & in_vocabulary
    if not scored.any():
        raise InputError("No argument in these files has a verb and a head that the corpus knows. Give more text.")
    random = np.random.default_rng(seed)
    measures = [Measure("recall", int(selected.sum()), 100 * known[selected].mean())]

    expected, own = model.likeliest(model.slot_types(slots[scored])), heads[scored]
    distances = model.distance(expected, own)
    constants = np.array([model.distance(np.full(own.size, answer), own) for answer in range(len(model.tree))])
    shuffled = np.array([model.distance(random.permutation(expected), own) for _ in range(_DRAWS)])
    measures += [
        Measure(
            f"precision at distance {steps}",
            own.size,
            100 * (distances <= steps).mean(),
            100 * (constants <= steps).mean(axis=1).max(),
            100 * (shuffled <= steps).mean(),
        )
        for steps in range(4)
    ]

    slots, heads = slots[in_vocabulary], heads[in_vocabulary]
    # Since clauses are left out, P(head) is taken over the other fillers, which costs some bits.
    nominal = np.log2(1 - np.nan_to_num(model.share(model.find_heads(pl.Series([PROPOSITION])))[0]))
    real = model.fit(slots, heads)
    drawn = np.array([model.fit(slots, random.permutation(heads)) for _ in range(_DRAWS)])
    return [
        *measures,
        Measure("heads outside the vocabulary", rows.height, 100 * (~in_vocabulary).mean()),
        Measure("bits", heads.size, real.mean() + nominal, 0.0, drawn.mean() + nominal),
        Measure("choice", heads.size, 100 * _wins(real, drawn), 50.0, 100 * _wins(drawn[0], drawn[1:])),
    ]


def _wins(real: np.ndarray, drawn: np.ndarray) -> float:
    return float((real > drawn).mean() + (real == drawn).mean() / 2)


def evaluate_agreement(
    rows: pl.DataFrame, lexicon: ModelSource, path: str | os.PathLike[str], seed: int = 0
) -> Measure:
    """Agreement with gold types on common nouns, each type standing for its commonest gold type in other documents.

    A gold argument that lexdb does not find is given the commonest gold type of all.
    """
    columns: dict[str, tables.Converter] = {
        "sent_id": str,
        "verb_id": tables.whole_number,
        "arg_id": tables.whole_number,
        "arg_upos": str,
        "entity_type": str.casefold,
    }
    gold = pl.DataFrame(tables.read_table(path, columns), list(columns), orient="row").filter(arg_upos="NOUN")
    keys = ["sent_id", "verb_id", "arg_id"]
    if (doubtful := gold.join(rows.filter("shares_id"), "sent_id", "semi")).height:
        cause = f"{doubtful.height} nouns of {path} have a sent_id that several sentences share"
        if doubtful.height == gold.height:
            raise InputError(f"All {cause}, such as '{printable(doubtful['sent_id'][0])}'. Give each sentence its own.")
        log.warning("%s, and are left out. To score them, give each sentence its own.", cause)
        gold = gold.join(doubtful, "sent_id", "anti", maintain_order="left")
    typed = assign(rows, lexicon, back_off=False).cast({"verb_id": pl.Int64, "arg_id": pl.Int64})
    documents = typed.select("sent_id", "document").unique("sent_id", keep="first")
    gold = gold.join(typed.unique(keys, keep="first").select(*keys, "type_id"), keys, "left", maintain_order="left")
    gold = gold.join(documents, "sent_id", "left", maintain_order="left").with_columns(
        pl.col("document").forward_fill().backward_fill()
    )
    if gold["type_id"].null_count() == gold.height:
        raise InputError(
            f"No noun of {path} matches an argument. Give the CoNLL-U whose sent_id and word numbers it uses."
        )
    unit = "document" if gold["document"].n_unique() >= _FOLDS else "sent_id"
    fold, answer = (gold[name].rank("dense").to_numpy() - 1 for name in (unit, "entity_type"))

    def agreement(types: np.ndarray) -> float:
        return mapped(types, answer, fold)

    types = gold["type_id"].rank("dense").fill_null(0).to_numpy()
    shuffled = np.random.default_rng(seed).permutation(types)
    return Measure(
        "agreement with gold types", gold.height, agreement(types), agreement(0 * types), agreement(shuffled)
    )
