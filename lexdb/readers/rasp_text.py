r"""RASP's text output: a header for each sentence, then its grammatical relations.

    (|Profits| |rose| |.|) 1 ; (-5.2)
    gr-list: 1
    (|ncsubj| |rise+ed:2_VVD| |Profit+s:1_NN2| _)

Bars and backslashes are Lisp quoting. A word is split from the right: `_TAG`, `:position`, `+affix`,
any of which a dialect may leave out. Only the first list of relations is read, and of weighted
relations those with most of the weight. Parseval output has a sentence number in place of the header.

>>> from lexdb.readers.batch import Piece
>>> batch = read([Piece(b"(|Profits| |rose|) 1 ; (-5.2)\n(|ncsubj| |rise+ed:2_VVD| |Profit+s:1_NN2| _)")])
>>> batch.tokens.select("form", "lemma", "tag").rows()
[('Profits', 'Profit', 'NN2'), ('rose', 'rise', 'VVD')]
>>> batch.edges.select("label", "head", "dep").rows()
[('ncsubj', 2, 1)]
"""

from collections.abc import Sequence

import numpy as np
import polars as pl

from lexdb.base.coded import coded
from lexdb.readers import rasp_words, relations
from lexdb.readers.batch import (
    Batch,
    Piece,
    assemble,
    faults_where,
    lines_of,
    numbered,
)

_TAGGED_HEADER = r"[^\s(]\S*_[A-Z]\S*(?: +\S+_\S+)*"
_WEIGHT = r"[\d.]+(?:[eEdD][-+]?\d+)?\s+"
_RELATION = rf"^(?:{_WEIGHT})?\(\|?[a-z][a-z_2]*\|? "
_GR_BLOCK = r"^(?:gr-list|weighted|ewg-weighted):"
_TREE_BLOCK = r"^(?:tree-rasp|upenn|alias|sparkle|susanne):"
_IGNORED = r"^(?:$|\s|NOTE:|\*\*\*|%[LR]B|[;#]|\(\|?[A-Z])"


def read(pieces: Sequence[Piece]) -> Batch:
    lines = _classified(lines_of(pieces))
    headers = lines.filter("opens")
    sentences = headers.select("part", "line", scheme=pl.lit("rasp"), sent_id=pl.when("number").then("text"))
    weight = pl.col("bare").str.extract(f"^{_WEIGHT}", 0).str.strip_chars().str.replace("[dD]", "e")
    chosen = lines.filter("relation", pl.col("lists") <= 1).filter(
        weight.cast(pl.Float64, strict=False).fill_null(1) > 0.5
    )
    body = pl.col("text").str.splitn("(", 2).struct[1].str.strip_suffix(")")
    grs, faults = relations.slots(chosen.with_columns(fields=rasp_words.fields_of(body), pair=False))
    stray = faults_where(lines, pl.col("stray"), "expected a RASP sentence header or relation; is it cut off?")

    listed = rasp_words.header_words(headers.filter(~pl.col("number")))
    codes, fields = coded(pl.concat([grs["head"], grs["dep"]]))
    spellings = rasp_words.split_fields(fields)
    for end, own in zip(("head", "dep"), np.split(codes, 2), strict=True):
        grs = grs.with_columns(pl.Series(f"{end}_code", own), spellings["position"].gather(own).alias(f"{end}_at"))
    grs = rasp_words.locate_unnumbered(grs, listed, spellings)
    subtypes, named = coded(grs["subtype"])
    edges = grs.select(
        "sentence",
        "line",
        "text",
        "label",
        head=pl.col("head_at").fill_null(0),
        dep=pl.col("dep_at").fill_null(0),
        subtype=named.str.replace(r"(:\d+)?(_[^_]+)?$", "").gather(subtypes),
    )
    return assemble(sentences, rasp_words.tokens_of(grs, listed, spellings), edges, [stray, faults])


def _matches(some_lines: pl.Expr, pattern: str, others: bool = False) -> pl.Expr:
    return some_lines.str.contains(pattern).fill_null(others)


def _classified(lines: pl.DataFrame) -> pl.DataFrame:
    """Mark headers, relations and stray lines, and count the lists of relations within each sentence.

    Most lines are relations, so most patterns are tried only on the `bare` ones, which open with no bracket.
    """
    text = pl.col("text")
    lines = lines.with_columns(bare=pl.when(~text.str.starts_with("(")).then(text))
    lines = lines.with_columns(
        header=pl.col("bare").is_null() & text.str.contains(rasp_words.HEADER_END),
        tagged=_matches(pl.col("bare"), f"^{_TAGGED_HEADER}$"),
        number=_matches(pl.col("bare"), r"^\d+$"),
        gr_block=_matches(pl.col("bare"), _GR_BLOCK),
        tree_block=_matches(pl.col("bare"), _TREE_BLOCK),
    ).with_columns(opens=pl.any_horizontal("header", "tagged", "number"))
    label = pl.any_horizontal("opens", "gr_block", "tree_block")
    in_tree = pl.when(label).then("tree_block").forward_fill().fill_null(False)
    lines = lines.with_columns(
        relation=~label & ~in_tree & text.str.contains(_RELATION) & text.str.ends_with(")")
    ).with_columns(stray=~_matches(pl.when(~(label | in_tree | pl.col("relation"))).then(text), _IGNORED, True))
    # Whatever precedes a piece's first header is a faulty sentence of its own.
    content = pl.any_horizontal("opens", "relation", "stray")
    first = content & pl.col("part").ne_missing(pl.when(content).then("part").forward_fill().shift())
    lists = pl.col("gr_block").cum_sum()
    return lines.with_columns(
        stray=pl.col("stray") | (first & ~pl.col("opens")), opens=pl.col("opens") | first
    ).with_columns(numbered(pl.col("opens")), lists=lists - pl.when("opens").then(lists).forward_fill())
