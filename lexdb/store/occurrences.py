"""The sketch's lists of verb uses, from which `examples` takes the first few whatever it is asked.

A verb's uses are listed under each head or class, frame and slot, and again with any of the three left open. Long
lists are cut into pages. Most heads are too rare to deserve so many rows: the row that counts such a head in a slot
lists its few uses too, and the look-up sifts them by frame.

>>> use = {"id": 7, "verb": "eat", "scf": 24, "arguments": "obj\\tpie\\t\\t0\\t4\\t7\\n"}
>>> for row in occurrences(pl.DataFrame([use])).select("head", "scf", "slot", "count", "use_ids").rows():
...     print(row)
('', -1, '', 0, [7])
('', -1, 'obj', 0, [7])
('', 24, '', 0, [7])
('', 24, 'obj', 0, [7])
('pie', -2, 'obj', 1, [7])
"""

import numpy as np
import polars as pl

from lexdb.columns import lists_of
from lexdb.store.uses import arguments_of

_FEW_USES = 100  # of a head with one verb
_PAGE = 200  # so many fit in a row of the table itself
_ANY, _ANY_FRAME, _COUNTED = pl.lit(""), -1, -2  # as sql/lookup.sql expects
_KEY = ["verb", "head", "slot"]


def occurrences(uses: pl.DataFrame) -> pl.DataFrame:
    """The rows of `sketch_uses`, given all the uses of some verbs, the clearest first."""
    uses = uses.with_row_index("place")
    arguments = arguments_of(uses.select("id", "place", "verb", "arguments"))
    classed = arguments.drop_nulls("entity").with_columns(head="<" + pl.col("entity") + ">", count=0)
    filled = pl.concat([arguments.with_columns(count=1), classed])
    filled = filled.with_columns(rare=pl.len().over("verb", "head") <= _FEW_USES)
    counted = filled.group_by(_KEY).agg(pl.col("count").sum(), use_ids=pl.col("id").filter("rare"))
    common = filled.filter(~pl.col("rare"))
    opened = common.with_columns(slot=_ANY), arguments.with_columns(head=_ANY), uses.with_columns(head=_ANY, slot=_ANY)
    lists = pl.concat(rows.select("place", *_KEY) for rows in (common, *opened))
    pages = _pages(lists.group_by(_KEY).agg(pl.col("place").unique().sort()), uses)
    rows = pl.concat([counted.with_columns(scf=_COUNTED, skipped=0), pages], how="diagonal_relaxed")
    return rows.with_columns(pl.col("count").fill_null(0)).sort("verb", "head", "scf", "slot", "skipped")


def _pages(lists: pl.DataFrame, uses: pl.DataFrame) -> pl.DataFrame:
    """Each list of places among the `uses`, whole and by frame. `skipped` counts the uses on its earlier pages."""
    places = lists["place"].explode().to_numpy()
    owners = np.arange(lists.height).repeat(lists["place"].list.len().to_numpy())
    frames = uses["scf"].to_numpy()[places]
    by_frame = frames.argsort(kind="stable")
    places, owners = np.append(places, places[by_frame]), np.append(owners, owners[by_frame])
    frames = np.append(np.full_like(frames, _ANY_FRAME), frames[by_frame])
    firsts = np.flatnonzero(np.diff(owners, prepend=-1) | np.diff(frames, prepend=0))
    skipped = np.arange(places.size) - firsts.repeat(np.diff(firsts, append=places.size))
    starts = np.flatnonzero(skipped % _PAGE == 0)
    return lists.select(_KEY)[owners[starts]].with_columns(
        scf=frames[starts],
        skipped=skipped[starts],
        use_ids=lists_of(uses["id"].gather(places), np.diff(starts, append=places.size)),
    )
