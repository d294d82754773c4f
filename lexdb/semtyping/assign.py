"""Gives each argument of new text a type, and says how well it fits its verb."""

import numpy as np
import polars as pl

from lexdb.grammar.fillers import PROPOSITION
from lexdb.model import encoder
from lexdb.model.beliefs import Beliefs, believed, described, spans
from lexdb.model.bundle import bundled_slot_types
from lexdb.model.classifier import classifier
from lexdb.model.decision import Decision, decide
from lexdb.model.matching import first_match, views
from lexdb.model.ontology import ONTOLOGY, Tree
from lexdb.model.preferences import Model
from lexdb.semtyping.corrections import Corrections
from lexdb.semtyping.sources import Bundled, ModelSource

_MISFIT_BITS, _MISFIT_PHRASE_BITS = -3.0, -5.0  # a preposition's slot mixes more senses
_MISFIT_EVIDENCE = 20  # fillers seen in a slot before anything can be said not to fit it
_MISFIT_TYPE_SHARE = 0.02
# In the ontology's own names, which no edit changes.
_ONTOLOGY_PATHS = pl.Series([[ONTOLOGY.names[above] for above in ONTOLOGY.path(node)] for node in range(len(ONTOLOGY))])


def assign(rows: pl.DataFrame, source: ModelSource, back_off: bool) -> pl.DataFrame:
    """The mentions with their types and patterns. With `back_off`, the bundled lexicon stands in for unknown slots."""
    rows = described(rows)
    model = source.model(rows["verb"], rows["slot"], pl.concat([rows["filler"], rows["term"]]))
    tree, nouns, has_ontology = model.tree, rows.filter("noun"), model.has_node[1]
    heads, (slots, known_slot) = model.find_heads(rows["filler"]), model.find_slots(rows["verb"], rows["slot"])
    by_slot, lent = model.slot_types(slots), np.zeros(rows.height, dtype=bool)
    if back_off and has_ontology:
        borrowed = bundled_slot_types(*rows.filter(~known_slot).select("verb", "slot"))
        lent[~known_slot] = borrowed.any(axis=1)
        by_slot[lent] = 0
        by_slot[np.ix_(lent, tree.nodes(ONTOLOGY.ids))] = borrowed[borrowed.any(axis=1)]
    beliefs = believed(nouns, encoder.encode(spans(nouns))) if has_ontology and nouns.height else None
    decision, edits = decide(model, rows, beliefs, by_slot), Corrections(model, rows)
    built, listed = edits.ids(decision.types), edits.listed.is_not_null().to_numpy()
    decision, type_ids = edits.overruled(decision), edits.listed.fill_null(built)

    has_slot, general = known_slot | lent, (rows["noun"] | rows["fixed"].is_not_null()).to_numpy() & has_ontology
    has_head, slot_count = decision.known | general, model.slots["count"].to_numpy()[slots]
    borrows = lent | general & ~decision.known & has_slot | isinstance(source, Bundled)
    basis = np.select(
        [listed, ~has_head & ~has_slot, borrows, ~has_head, ~has_slot],
        ["user", "none", "bundled", "slot", "head"],
        "corpus",
    )
    fit, expected = model.fit(slots, heads), model.likeliest(by_slot)
    least_fit = np.where(rows["slot"].str.starts_with("pp:").to_numpy(), _MISFIT_PHRASE_BITS, _MISFIT_BITS)
    unusual = (by_slot @ tree.under)[np.arange(rows.height), decision.types] < _MISFIT_TYPE_SHARE
    nodes = model.to_ontology(np.eye(len(tree), dtype=np.float32)[decision.types]).argmax(axis=1)
    found = {
        "type": edits.names(type_ids),
        "type_id": type_ids,
        "type_path": edits.paths(type_ids),
        "confidence": pl.Series(decision.confidence.astype(float).round(3)),
    }
    typed = rows.with_columns(
        **{name: pl.when(pl.Series(basis != "none")).then(column) for name, column in found.items()},
        supersense=_supersenses(nodes, rows["noun"].to_numpy(), beliefs, decision),
        ontology_path=_ONTOLOGY_PATHS.gather(nodes),
        expected_type=pl.when(pl.Series(has_slot)).then(edits.names(edits.ids(expected))),
        distance=pl.Series(np.where(has_slot, model.distance(expected, heads), np.inf)).cast(pl.Int32, strict=False),
        fit=pl.Series(np.where(known_slot, fit, np.nan).round(3), nan_to_null=True),
        basis=pl.Series(basis, dtype=pl.String),
        misfit=pl.Series(known_slot & (slot_count >= _MISFIT_EVIDENCE) & (fit < least_fit) & unusual)
        & ~rows["adjunct"]
        & rows["filler"].ne_missing(PROPOSITION),
    )
    return _with_patterns(typed, model, edits.tree(type_ids.unique()))


def _supersenses(chosen: np.ndarray, noun: np.ndarray, beliefs: Beliefs | None, decision: Decision) -> pl.Series:
    """The likeliest of those under each argument's node. A clause has none, nor a pronoun of no known type."""
    known = classifier()
    kinds = np.tile(known.kind_rates, (noun.size, 1))
    if beliefs:
        kinds[noun] = beliefs.kinds + 1e-6 * kinds[noun]
    kinds *= (decision.nodes / known.by_node(kinds).clip(1e-20) * ONTOLOGY.under.T[chosen])[:, known.node_of]
    scores = kinds @ np.eye(known.supersenses.size, dtype=np.float32)[known.supersense_of]
    said = scores.any(axis=1) & ((chosen > 0) | noun & bool(beliefs))
    return pl.Series(known.supersenses[scores.argmax(axis=1)]).set(pl.Series(~said), None)


def _with_patterns(rows: pl.DataFrame, model: Model, tree: Tree) -> pl.DataFrame:
    patterns = model.tables["pattern"]
    # Only a head says what type a slot takes; a pronoun's type came from the slot.
    told = pl.when(pl.col("filler").is_not_null() | ~pl.lit(bool(model.has_node[1]))).then("type_id")
    seen = views(rows.unique("id"), rows.with_columns(type_id=told, fronted=pl.col("dep") < pl.col("id")))
    matched = first_match(seen, patterns, tree).join(patterns.select("number", "pattern", "sense"), "number")
    return rows.join(matched.drop("number"), "id", "left", maintain_order="left")
