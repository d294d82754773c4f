"""Gives each argument a type, from its head and its slot together.

A word that the corpus lacks is described by the bundled lexicon in terms of words that it has: a
noun by its nearest neighbours, a verb's slot by its usual fillers. So the types are always the
corpus's own, and `basis` says when it took help to choose among them.
"""

import numpy as np
import polars as pl

from lexdb.grammar.fillers import NAME_CLASSES, PROPOSITION, UNCLASSED_NAME
from lexdb.model.bundle import bundled
from lexdb.model.matching import first_match, offered_keys
from lexdb.model.preferences import Model
from lexdb.semtyping.sources import Bundled, ModelSource

_STAND_INS = 30
_MISFIT_BITS, _MISFIT_PHRASE_BITS = -3.0, -5.0  # a preposition's slot mixes more senses
_MISFIT_EVIDENCE = 20  # fillers seen in a slot before anything can be said not to fit it
_MISFIT_TYPE_SHARE = 0.02


def assign(rows: pl.DataFrame, lexicon: ModelSource, back_off: bool) -> pl.DataFrame:
    """The mentions with their types and patterns."""
    for_heads, for_slots = _stand_ins(rows, back_off and not isinstance(lexicon, Bundled))
    model = lexicon.model(rows["verb"], rows["slot"], pl.concat([rows["filler"], for_heads["word"], for_slots["word"]]))
    heads = model.find_heads(rows["filler"])
    slots, known_slot = model.find_slots(rows["verb"], rows["slot"])
    by_head, by_slot = model.head_types(heads), model.slot_types[slots]
    lent_head = _lend(model, by_head, heads < 0, for_heads)
    lent_slot = _lend(model, by_slot, ~known_slot, for_slots)
    posterior = model.combined(by_slot, by_head)
    type_ids, expected = posterior.argmax(axis=1), by_slot.argmax(axis=1)

    # A lexicon that was smoothed has words and slots that its corpus never showed.
    slot_count = model.slots["count"].to_numpy()[slots]
    boosted = model.slots["boosted"].to_numpy()[slots] > 0
    unattested = known_slot & (slot_count == 0) & ~boosted | (
        np.append(model.fillers["count"].to_numpy(), 1)[heads] == 0
    )
    unclassed = rows["filler"].eq_missing(UNCLASSED_NAME).to_numpy()
    has_head, has_slot = (heads >= 0) | lent_head & ~unclassed, known_slot | lent_slot
    borrowed = lent_slot | lent_head & ~unclassed | unattested | isinstance(lexicon, Bundled)
    basis = np.select(
        [~has_head & ~has_slot, borrowed, ~has_head, ~has_slot], ["none", "bundled", "slot", "head"], "corpus"
    )
    fit = model.fit(slots, heads)
    least_fit = np.where(rows["slot"].str.starts_with("pp:").to_numpy(), _MISFIT_PHRASE_BITS, _MISFIT_BITS)
    unusual = by_slot[np.arange(rows.height), type_ids] < _MISFIT_TYPE_SHARE
    names = pl.concat([pl.Series([None], dtype=pl.String), model.types["name"]])
    type_ids = type_ids * (basis != "none")
    typed = rows.with_columns(
        type=names.gather(type_ids),
        type_id=pl.Series(type_ids).replace(0, None),
        confidence=pl.Series(np.where(type_ids > 0, posterior.max(axis=1), np.nan).round(3), nan_to_null=True),
        expected_type=names.gather(expected * has_slot),
        distance=pl.Series(np.where(has_slot, model.distance(expected, heads), np.inf)).cast(pl.Int32, strict=False),
        fit=pl.Series(np.where(known_slot, fit, np.nan).round(3), nan_to_null=True),
        basis=pl.Series(basis, dtype=pl.String),
        misfit=pl.Series(known_slot & (slot_count >= _MISFIT_EVIDENCE) & (fit < least_fit) & unusual)
        & ~rows["adjunct"]
        & rows["filler"].ne_missing(PROPOSITION),
    )
    return _with_patterns(typed, model)


def _stand_ins(rows: pl.DataFrame, back_off: bool) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Weighted words (`row`, `word`, `weight`) that can stand for each row's head, and for its slot."""
    rows = rows.select("verb", "slot", "filler").with_row_index("row")
    names = rows.filter(filler=UNCLASSED_NAME).select("row", word=pl.lit(NAME_CLASSES), weight=pl.lit(1, pl.Float32))
    names = names.explode("word")
    if not back_off:
        return names, names.clear()
    lexicon = bundled()
    nouns = lexicon["filler"].select(filler="head", word="neighbours", weight="similarities")
    slots = lexicon["verb_slot"].join(rows, ["verb", "slot"], "semi")
    slots = slots.select(
        "verb",
        "slot",
        word=pl.col("heads").list.head(_STAND_INS),
        weight=pl.col("seen").list.head(_STAND_INS),
    )
    for_heads, for_slots = (
        rows.join(table, key).select("row", "word", "weight").explode("word", "weight")
        for table, key in ((nouns, ["filler"]), (slots, ["verb", "slot"]))
    )
    return pl.concat([names, for_heads]), for_slots


def _lend(model: Model, types: np.ndarray, lacking: np.ndarray, stand_ins: pl.DataFrame) -> np.ndarray:
    """Fill the `lacking` rows of `types` with the mean types of their stand-ins. Returns the rows filled."""
    stand_ins = stand_ins.filter(pl.Series(lacking[stand_ins["row"].to_numpy()]))
    lent = np.zeros(types.shape)
    weighted = model.head_types(model.find_heads(stand_ins["word"])) * stand_ins["weight"].to_numpy().clip(0)[:, None]
    np.add.at(lent, stand_ins["row"].to_numpy(), weighted)
    filled = lent.sum(axis=1) > 0
    types[filled] = lent[filled] / lent[filled].sum(axis=1, keepdims=True)
    return filled


def _with_patterns(rows: pl.DataFrame, model: Model) -> pl.DataFrame:
    patterns = model.tables["pattern"]
    matched = first_match(offered_keys(rows.unique("id"), rows), patterns).join(
        patterns.select("number", "pattern"), "number"
    )
    return rows.join(matched.drop("number"), "id", "left", maintain_order="left")
