"""Types every stored argument. One whose sentence was not read goes by what its head usually is, and by its slot."""

import numpy as np
import polars as pl
from scipy import sparse

from lexdb.base.columns import index_in
from lexdb.clustering.vectors import shares
from lexdb.induction.matrices import strongest
from lexdb.induction.samples import Sample
from lexdb.induction.true_types import unread_beliefs
from lexdb.model.beliefs import Beliefs
from lexdb.model.decision import decide
from lexdb.model.preferences import Model

_ROWS_AT_ONCE = 20_000
_NODES_KEPT = 30
_SHOWN_MEMBERS = 15


def typed(model: Model, arguments: pl.DataFrame, sample: Sample | None) -> pl.DataFrame:
    """The arguments with `type_id`. Without a sample, only the corpus's own types are chosen among."""
    rows = arguments.with_row_index("row")
    noun = pl.col("noun")
    # Those that are alike in all that decides are decided once.
    key = ["verb", "slot", "filler", "term", "noun", "fixed", "alike", "belief"]
    rows, beliefs, is_open = _beliefs(rows, sample) if sample else (rows.with_columns(belief=0), None, None)
    rows = rows.with_columns(alike=pl.when(~noun & pl.col("fixed").is_null()).then("head"))
    cases = rows.select(key).unique().with_columns(head=pl.col("alike").fill_null(""))
    found = []
    for part in cases.iter_slices(_ROWS_AT_ONCE):
        own, believed = part.filter("noun")["belief"].to_numpy(), None
        if beliefs is not None and is_open is not None:
            nodes = beliefs[own].toarray()
            believed = Beliefs(nodes[:, :0], nodes, is_open[own], nodes[:, :0])
        by_slot = model.slot_types(model.find_slots(part["verb"], part["slot"])[0])
        found.append(model.tree.ids[decide(model, part, believed, by_slot).types])
    cases = cases.drop("head").with_columns(type_id=np.concatenate(found).astype(np.int32))
    return arguments.with_columns(rows.join(cases, key, "left", nulls_equal=True, maintain_order="left")["type_id"])


def _beliefs(rows: pl.DataFrame, sample: Sample) -> tuple[pl.DataFrame, sparse.csr_array, np.ndarray]:
    """The rows with the number of their `belief`, the beliefs, and which are of open words."""
    term = index_in(rows["term"], sample.terms["term"])
    others = rows.filter(pl.col("noun") & pl.Series(term < 0)).select("head", "entity", "named").unique()
    other = rows.join(others.with_row_index("other"), others.columns, "left", nulls_equal=True, maintain_order="left")[
        "other"
    ]
    number = np.where(term >= 0, term, other.fill_null(0).to_numpy() + sample.terms.height) + sample.rows.size
    number[sample.rows] = np.arange(sample.rows.size)
    dense = (
        part.astype(np.float32)
        for whole in (sample.nodes, sample.usual)
        for part in np.split(whole, range(_ROWS_AT_ONCE, len(whole), _ROWS_AT_ONCE))
    )
    beliefs = shares(
        sparse.vstack([*(strongest(part, _NODES_KEPT, 1e-3) for part in dense), unread_beliefs(others)], format="csr")
    )
    is_open = sample.terms["open"].to_numpy()
    is_open = np.concatenate([is_open[term[sample.rows]], is_open, others["named"].to_numpy()])
    return rows.with_columns(belief=number * rows["noun"].to_numpy()), beliefs.astype(np.float32), is_open


def counted(types: pl.DataFrame, arguments: pl.DataFrame) -> pl.DataFrame:
    """The types with the `count` of their arguments, and unless they have some, their commonest heads as `members`."""
    member = pl.when("noun").then("head").otherwise("filler")
    heads = arguments.group_by("type_id", member=member).len().sort(-pl.col("len").cast(pl.Int64), "member")
    found = heads.group_by("type_id").agg(
        own=pl.col("member").drop_nulls().head(_SHOWN_MEMBERS), count=pl.col("len").sum()
    )
    members = pl.when(pl.col("members").list.len() > 0).then("members").otherwise(pl.col("own").fill_null([]))
    return (
        types.drop("count")
        .join(found, "type_id", "left", maintain_order="left")
        .with_columns(pl.col("count").fill_null(0), members=members)
        .drop("own")
    )
