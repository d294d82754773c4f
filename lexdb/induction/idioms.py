"""Idioms and light-verb uses, by association and fixedness in the corpus (after Fazly, Cook & Stevenson 2009).

A verb and a noun are fixed together if they attract each other, and either the noun is worded there as it is not
with other verbs ("take place", but "the place"), or nouns like it cannot stand in for it ("pay attention").
"""

import polars as pl

_PAIR = ["verb", "slot", "filler"]
_LEAST_USES, _LEAST_SHARE, _LEAST_PMI = 6, 0.0015, 2.0
_FIXED = 3.0  # bits
_SMOOTHING = 5  # uses' worth of how all nouns are worded
_USUAL_MODIFIER = 0.6


def scored(wordings: pl.DataFrame, neighbours: pl.DataFrame) -> pl.DataFrame:
    """Recurring pairs, with their commonest `words`, `pmi`, and bits of `syntactic` and `lexical` fixedness."""
    count = pl.col("count")
    rows = wordings.with_columns(pl.col("word").str.split_exact("\t", 2).struct.rename_fields(_PAIR)).unnest("word")
    pairs = rows.group_by(_PAIR).agg(uses=count.sum())
    uses = pl.col("uses").cast(pl.Float64)
    pairs = pairs.with_columns(
        of_noun=uses.sum().over("filler"),
        of_verb=uses.sum().over("verb"),
        rate=uses.sum().over("verb", "slot") / uses.sum(),
    ).with_columns(pmi=(uses / pl.col("of_noun") / pl.col("rate")).log(2))
    found = pairs.filter(uses >= _LEAST_USES, uses >= _LEAST_SHARE * pl.col("of_verb"), pl.col("pmi") >= _LEAST_PMI)

    # How often the verb takes the nouns that are most like this one.
    nouns = pairs.select("of_noun", like="filler").unique()
    like = found.select(_PAIR).join(neighbours.select(filler="head", like="neighbours").explode("like"), "filler")
    like = like.join(nouns, "like").join(
        pairs.select("verb", "slot", "uses", like="filler"), ["verb", "slot", "like"], "left"
    )
    like = like.group_by(_PAIR).agg(others=(uses.fill_null(0) / pl.col("of_noun")).top_k(3).mean())

    # The wording of the noun here, against its wording with other verbs.
    shape = pl.struct(
        determiner=pl.col("relation").str.extract("^(.*) "), plural=~pl.col("relation").str.ends_with(pl.col("filler"))
    )
    worded = rows.group_by(*_PAIR, shape=shape).agg(count.sum().cast(pl.Float64))
    here, anywhere = count.sum().over(_PAIR), count.sum().over("shape") / count.sum()
    elsewhere = count.sum().over("filler", "shape") - count + _SMOOTHING * anywhere
    elsewhere /= count.sum().over("filler") - here + _SMOOTHING
    worded = worded.with_columns(bits=count / here * ((count - 0.5) / here / elsewhere).log(2), top=count / here)
    worded = worded.group_by(_PAIR).agg(syntactic=pl.col("bits").sum(), top=pl.col("top").max())

    rows = rows.join(found, _PAIR, "semi")
    usual = rows.group_by(*_PAIR, "relation").agg(count.sum()).sort("count", "relation").unique(_PAIR, keep="last")
    modifiers = (
        rows.group_by(*_PAIR, "context").agg(count.sum()).filter(count > _USUAL_MODIFIER * count.sum().over(_PAIR))
    )
    words = pl.concat_str(
        pl.col("relation").str.extract("^(.*) "),
        pl.col("context").replace("", None),
        pl.col("relation").str.extract("([^ ]*)$"),
        separator=" ",
        ignore_nulls=True,
    ).str.replace(r"^a ([aeio])", "an $1")
    return (
        found.join(worded, _PAIR)
        .join(like, _PAIR, "left")
        .join(usual.drop("count"), _PAIR)
        .join(modifiers.drop("count"), _PAIR, "left")
        .with_columns(
            words=words, lexical=(uses / pl.col("of_noun") / (pl.col("others") + pl.col("rate") + 0.002)).log(2)
        )
    )


def idioms(wordings: pl.DataFrame, neighbours: pl.DataFrame) -> pl.DataFrame:
    """`verb`, `slot`, `filler`, and the `words` as people mostly write them."""
    fixedness = pl.col("syntactic") + pl.col("lexical").fill_null(0).clip(0, 5) / 2
    return scored(wordings, neighbours).filter(fixedness >= _FIXED).select(*_PAIR, "words")
