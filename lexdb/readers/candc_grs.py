"""C&C's grammatical relations: `(dobj infect_3 you_4)`, with words counted from 0."""

from collections.abc import Sequence

import polars as pl

from lexdb.readers import candc, relations
from lexdb.readers.batch import Batch, Piece, assemble, faults_where, with_gaps

_ONLY_IN_GRS = ["ncsubj", "ncmod", "xmod", "cmod", "obj2"]


def read(pieces: Sequence[Piece]) -> Batch:
    sentences, lines = candc.blocks(pieces)
    tokens, word_faults = candc.tagged_words(lines)
    text = pl.col("text")
    rows = lines.filter(~pl.col("tagged")).with_columns(
        bracketed=text.str.starts_with("(") & text.str.ends_with(")"),
        fields=text.str.strip_prefix("(").str.strip_suffix(")").str.split(" "),
    )
    stray = faults_where(rows, ~pl.col("bracketed"), "expected a relation or a <c> line; is it cut off?")
    rows = _with_prepositions_as_heads(rows)
    # The same syntax carries Stanford labels, which only the labels of the whole piece give away.
    label = pl.col("fields").list.first()
    stanford = ~label.is_in(relations.RELATIONS).all() & ~label.is_in(_ONLY_IN_GRS).any()
    parts = rows.filter("bracketed").group_by("part").agg(stanford=stanford).filter("stanford")["part"]
    in_stanford = pl.col("part").is_in(parts.implode())
    grs, slot_faults = relations.slots(
        rows.filter("bracketed").with_columns(pair=in_stanford & (pl.col("fields").list.len() == 3))
    )
    ends = {end: pl.col(end).str.extract(r"_(\d{1,8})$").cast(pl.Int32) + 1 for end in ("head", "dep")}
    edges = grs.with_columns(pl.col("subtype").str.replace(r"_\d+$", ""), head_word="head", dep_word="dep", **ends)
    unnumbered = faults_where(edges, pl.col("head").is_null() | pl.col("dep").is_null(), "a word has no _index")
    edges = edges.drop_nulls(["head", "dep"])

    passives = tokens.filter(pl.col("category").str.contains(r"^\(*S\[pss\]")).join(edges, "sentence", "semi")
    passives = passives.select("sentence", head="position", dep=pl.lit(0, pl.Int32), label=pl.lit("passive"))
    unlisted = edges.join(tokens, "sentence", "anti")
    if unlisted.height:
        mentioned = pl.concat(
            unlisted.select("sentence", position=end, form=pl.col(f"{end}_word").str.replace(r"_\d+$", ""))
            for end in ends
        )
        tokens = pl.concat([tokens, with_gaps(mentioned)], how="diagonal").sort("sentence", "position")
    scheme = pl.when(in_stanford).then(pl.lit("dependency")).otherwise(pl.lit("ccg"))
    return assemble(
        sentences.with_columns(scheme=scheme),
        tokens,
        pl.concat([edges, passives], how="diagonal"),
        [stray, word_faults, slot_faults, unnumbered],
    )


def _with_prepositions_as_heads(rows: pl.DataFrame) -> pl.DataFrame:
    """(iobj on_3 relied_2 loans_4) is (iobj relied_2 on_3) and (dobj on_3 loans_4)."""
    short = pl.col("text").str.contains(r"^\(iobj \S+_\d+ \S+_\d+ \S+_\d+\)$")
    if (found := rows.filter(short)).is_empty():
        return rows
    label, preposition, head, noun = (pl.col("fields").list.get(n) for n in range(4))
    pairs = pl.concat_list(label, head, preposition), pl.concat_list(pl.lit("dobj"), preposition, noun)
    return pl.concat([rows.filter(~short), *(found.with_columns(fields=pair) for pair in pairs)]).sort(
        "sentence", "line"
    )
