"""Idioms and light-verb uses, by association and fixedness in the corpus (after Fazly, Cook & Stevenson 2009).

A verb and a noun are fixed together if they attract each other, and either the noun is worded there as it is not
with other verbs ("take place", but "the place"), or nouns like it cannot stand in for it ("pay attention").
"""

import polars as pl

PAIR = ["verb", "slot", "filler"]
_LEAST_USES, _LEAST_SHARE, _LEAST_PMI = 5, 0.002, 1.0
_FIXED, _APART, _DOUBT = 1.7, 3.2, 3  # bits, for an idiom and for a sense of its own; and uses that count for none
_SMOOTHING = 5  # uses' worth of how all nouns are worded
_USUAL_MODIFIER = 0.5  # the share of uses with one modifier, or with none
_COUNT = pl.col("count")


def _governed(pairs: pl.DataFrame) -> pl.DataFrame:
    """Objects and the nouns of prepositions, with the `rate` of the verb's slot among all, and the noun's `own`."""
    rows = pairs.filter(pl.col("slot").str.contains("^(obj|pp:)"), ~pl.col("filler").str.starts_with("<"))
    return rows.with_columns(
        rate=_COUNT.sum().over("verb", "slot") / _COUNT.sum(), own=_COUNT / _COUNT.sum().over("filler")
    )


def attracted(pairs: pl.DataFrame) -> pl.DataFrame:
    """The pairs that recur well beyond chance, with their `pmi`."""
    rows = _governed(pairs).with_columns(pmi=(pl.col("own") / pl.col("rate")).log(2))
    return rows.filter(
        _COUNT >= _LEAST_USES, _LEAST_SHARE * _COUNT.sum().over("verb") <= _COUNT, pl.col("pmi") >= _LEAST_PMI
    )


def scored(pairs: pl.DataFrame, wordings: pl.DataFrame, neighbours: pl.DataFrame) -> pl.DataFrame:
    """The `attracted` pairs, with their commonest `words`, and bits of `syntactic` and `lexical` fixedness."""
    found = attracted(pairs)
    # How often the verb takes the nouns that are most like this one.
    like = found.select(PAIR).join(neighbours.select(filler="head", like="neighbours").explode("like"), "filler")
    like = like.join(_governed(pairs).select("verb", "slot", "own", like="filler"), ["verb", "slot", "like"], "left")
    like = like.group_by(PAIR).agg(others=pl.col("own").fill_null(0).top_k(3).mean())

    # The wording of the noun here, against its wording with other verbs.
    shape = ["determiner", "plural"]
    worded = wordings.group_by(*PAIR, "determiner", plural=pl.col("form") != pl.col("filler")).agg(_COUNT.sum() / 1)
    here, anywhere = _COUNT.sum().over(PAIR), _COUNT.sum().over(shape) / _COUNT.sum()
    elsewhere = _COUNT.sum().over("filler", *shape) - _COUNT + _SMOOTHING * anywhere
    elsewhere /= _COUNT.sum().over("filler") - here + _SMOOTHING
    worded = worded.with_columns(bits=_COUNT / here * ((_COUNT - 0.5) / here / elsewhere).log(2), top=_COUNT / here)
    worded = worded.group_by(PAIR).agg(syntactic=pl.col("bits").sum(), top=pl.col("top").max(), worded=_COUNT.sum())

    rows = wordings.join(found, PAIR, "semi")
    usual = rows.group_by(*PAIR, "determiner", "form").agg(_COUNT.sum()).sort("count", "determiner", "form")
    modifiers = rows.group_by(*PAIR, "modifier").agg(_COUNT.sum()).with_columns(share=_COUNT / _COUNT.sum().over(PAIR))
    modifiers = modifiers.filter(pl.col("share") > _USUAL_MODIFIER).select(*PAIR, "modifier", "share")
    words = pl.concat_str(pl.col("determiner", "modifier", "form").replace("", None), separator=" ", ignore_nulls=True)
    return (
        found.join(worded, PAIR)
        .join(like, PAIR, "left")
        .join(usual.unique(PAIR, keep="last").drop("count"), PAIR)
        .join(modifiers, PAIR, "left")
        .with_columns(
            words=words.str.replace(r"^a ([aeio])", "an $1"),
            lexical=(pl.col("own") / (pl.col("others") + pl.col("rate") + 0.002)).log(2),
        )
    )


def idioms(pairs: pl.DataFrame, wordings: pl.DataFrame, neighbours: pl.DataFrame) -> pl.DataFrame:
    """`verb`, `slot`, `filler`, the `words` as people mostly write them, and whether its meaning stands `apart`."""
    top, plain = pl.col("top"), pl.col("share").fill_null(0)
    fixedness = pl.col("syntactic").clip(0, 3) * top + pl.col("lexical").fill_null(0).clip(None, 4) / 2 + top * plain
    fixedness *= 1 - _DOUBT / pl.col("worded").clip(_DOUBT)
    found = scored(pairs, wordings, neighbours).filter(fixedness >= _FIXED, top >= 0.5, plain > 0)
    return found.select(*PAIR, "words", apart=fixedness >= _APART)
