"""Types stored arguments. One whose sentence was not read goes by what its head usually is, and by its slot."""

import numpy as np
import polars as pl
from scipy import sparse

from lexdb.base.columns import index_in
from lexdb.clustering.vectors import shares
from lexdb.induction.matrices import strongest
from lexdb.induction.samples import Sample, by_word
from lexdb.model.beliefs import Beliefs
from lexdb.model.bundle import part_of
from lexdb.model.decision import decide
from lexdb.model.preferences import Model

_ROWS_AT_ONCE = 10_000
_NODES_KEPT, _LEAST_WEIGHT = 30, 1e-3
_SHOWN_MEMBERS = 15


class Typist:
    """Without a sample, only the corpus's own types are chosen among."""

    def __init__(self, model: Model, sample: Sample | None) -> None:
        self._sample, slots = sample, model.slots.drop("heads", "seen")
        self._tables = {**model.tables, "verb_slot": slots, "pattern": pl.DataFrame(schema={"verb": pl.String})}
        self._usual = sample and shares(strongest(sample.usual, _NODES_KEPT, _LEAST_WEIGHT))

    def typed(self, arguments: pl.DataFrame) -> pl.DataFrame:
        """The arguments with `type_id`. Those that are alike in all that decides are decided once."""
        words = pl.concat([arguments["filler"], arguments["term"]]).unique()
        model, noun = part_of(self._tables, arguments["verb"], words), arguments["noun"].to_numpy()
        numbers, is_open, beliefs = np.zeros(noun.size, np.intp), np.zeros(noun.size, bool), None
        if self._sample:
            numbers[noun], is_open[noun], beliefs = self._believed(self._sample, arguments.filter("noun"))
        head = pl.when(~pl.col("noun") & pl.col("fixed").is_null()).then("head").otherwise(pl.lit(""))
        rows = arguments.select(
            "verb", "slot", "filler", "term", "noun", "fixed", head=head, belief=numbers, open=is_open
        )
        cases, found = rows.unique(), [np.zeros(0, int)]
        for part in cases.iter_slices(_ROWS_AT_ONCE):
            own, believed = part.filter("noun"), None
            if beliefs is not None:
                nodes = beliefs[own["belief"].to_numpy()].toarray()
                believed = Beliefs(nodes[:, :0], nodes, own["open"].to_numpy(), nodes[:, :0])
            by_slot = model.slot_types(model.find_slots(part["verb"], part["slot"])[0])
            found.append(model.tree.ids[decide(model, part, believed, by_slot).types])
        cases = cases.with_columns(type_id=np.concatenate(found).astype(np.int32))
        typed = rows.join(cases, rows.columns, "left", nulls_equal=True, maintain_order="left")
        return arguments.with_columns(typed["type_id"])

    def _believed(self, sample: Sample, nouns: pl.DataFrame) -> tuple[np.ndarray, np.ndarray, sparse.csr_array]:
        """The row of each noun's beliefs, whether its word is open, and the beliefs."""
        numbers, usual = by_word(nouns, sample.terms["term"], self._usual)
        term = index_in(nouns["term"], sample.terms["term"])
        is_open = np.where(term >= 0, sample.terms["open"].to_numpy()[term], nouns["named"].to_numpy())
        read = (
            nouns.select("id", "place").with_row_index("noun").join(sample.rows.with_row_index("row"), ["id", "place"])
        )
        numbers[read["noun"].to_numpy()] = usual.shape[0] + np.arange(read.height)
        return numbers, is_open, sparse.vstack([usual, sample.nodes[read["row"].to_numpy()]], "csr")


def members(arguments: pl.DataFrame) -> pl.DataFrame:
    return arguments.group_by("type_id", member=pl.when("noun").then("head").otherwise("filler")).len("count")


def counted(types: pl.DataFrame, heads: pl.DataFrame) -> pl.DataFrame:
    """The types with the `count` of their `members`, and unless they have some, the commonest of those."""
    heads = heads.sort(-pl.col("count").cast(pl.Int64), "member")
    found = heads.group_by("type_id").agg(pl.col("count").sum(), own=pl.col("member").drop_nulls().head(_SHOWN_MEMBERS))
    shown = pl.when(pl.col("members").list.len() > 0).then("members").otherwise(pl.col("own").fill_null([]))
    return (
        types.drop("count")
        .join(found, "type_id", "left", maintain_order="left")
        .with_columns(pl.col("count").fill_null(0), members=shown)
        .drop("own")
    )
