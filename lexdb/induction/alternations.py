"""Links the patterns of a verb whose slots share their fillers (after McCarthy 2000).

"The glass broke" and "she broke the glass" alternate because what breaks is what is broken. Overlap is Bhattacharyya's
coefficient, over all the verb's patterns of each shape; the two patterns that share most stand for the alternation.
"""

import polars as pl

_TRANSITIVE, _INTRANSITIVE, _WITH_OBJECT = r"^1//|^=//obj", r"^0//(subj)?/", r"^1/(pp:\w+)?/"
_GOAL = "pp:(on|onto|into|over|in)"
Side = tuple[str, str]  # the keys of some patterns, and a slot of theirs
# For each alternation, the pairs of sides that must share fillers.
_ALTERNATIONS: dict[str, list[tuple[Side, Side]]] = {
    "causative": [((_TRANSITIVE, "obj"), (_INTRANSITIVE, "subj"))],
    "object drop": [((_TRANSITIVE, "subj"), (_INTRANSITIVE, "subj"))],
    "dative": [(("^2//", "obj"), (_WITH_OBJECT, "obj")), (("^2//", "recipient"), (_WITH_OBJECT, "pp:(to|for)"))],
    "conative": [((_TRANSITIVE, "obj"), ("^0//pp:at/", "pp:at"))],
    "locative": [((_WITH_OBJECT, "pp:with"), (_WITH_OBJECT, "obj")), ((_WITH_OBJECT, "obj"), (_WITH_OBJECT, _GOAL))],
}
_LEAST_USES, _LEAST_OVERLAP = 5, 0.2
_LEAST_SHARE = {"causative": 0.06, "object drop": 0.15}  # of a verb's uses, for each side: parsers lose objects too
_USUAL_LEAST_SHARE, _LEAST_TRANSITIVE = 0.03, 0.25


def alternations(patterns: pl.DataFrame, fillers: pl.DataFrame) -> pl.DataFrame:
    """verb, alternation, number, other_number, score"""
    count, word = pl.col("count"), ["verb", "filler"]
    keyed = patterns.select("number", "verb", uses=count.sum().over("verb"), key=pl.col("keys").list.first())
    fillers = fillers.group_by("number", "slot", "filler").agg(count.sum().cast(pl.Float64)).join(keyed, "number")

    def side(keys: str, slot: str, least: float) -> pl.DataFrame:
        rows = fillers.filter(pl.col("key").str.contains(keys), pl.col("slot").str.contains(f"^{slot}$"))
        return rows.filter(count.sum().over("verb") >= pl.max_horizontal(_LEAST_USES, least * pl.col("uses")))

    def shares(rows: pl.DataFrame, name: str) -> pl.DataFrame:
        return rows.group_by(word).agg(count.sum()).select(*word, (count / count.sum().over("verb")).alias(name))

    found: dict[str, pl.DataFrame] = {}
    for name, conditions in _ALTERNATIONS.items():
        sides = [[side(*own, _LEAST_SHARE.get(name, _USUAL_LEAST_SHARE)) for own in pair] for pair in conditions]
        scores = []
        for first, second in sides:
            shared = shares(first, "first").join(shares(second, "second"), word)
            if name == "causative":  # people are both subjects and objects of many verbs, so it must show in the rest
                shared = shared.join(shares(side(_TRANSITIVE, "subj", 0), "agent"), word, "left")
                shared = shared.with_columns((pl.col("first", "second") - pl.col("agent").fill_null(0)).clip(0))
                shared = shared.filter(~pl.col("filler").str.starts_with("<"))
            scores.append(shared.group_by("verb").agg(score=(pl.col("first") * pl.col("second")).sqrt().sum().round(3)))
        verbs = pl.concat(scores).filter(pl.len().over("verb") == len(scores)).group_by("verb").min()
        pairs = sides[-1][0].join(verbs.filter(pl.col("score") >= _LEAST_OVERLAP), "verb").join(sides[-1][1], word)
        pairs = pairs.join(sides[0][0], "number", "semi")
        if name == "causative":
            pairs = pairs.filter(~pl.col("filler").str.starts_with("<"))
        elif name == "conative":  # "laugh" has an object only by a parser's mistake
            pairs = pairs.join(side(_TRANSITIVE, "obj", _LEAST_TRANSITIVE), "verb", "semi")
        elif name == "object drop":
            pairs = pairs.join(found["causative"], "verb", "anti")
        pairs = pairs.group_by("verb", "score", "number", other_number="number_right").agg(
            shared=(count * pl.col("count_right")).sqrt().sum().round(3)
        )
        pairs = pairs.filter(pl.col("number") != pl.col("other_number")).sort("shared", "number", "other_number")
        found[name] = pairs.unique("verb", keep="last").drop("shared").with_columns(alternation=pl.lit(name))
    return pl.concat(found.values()).sort("verb", "alternation")
