"""Links the patterns of a verb whose slots share their fillers (after McCarthy 2000)."""

import polars as pl

_TRANSITIVE, _INTRANSITIVE = r"^1//(obj)?/", r"^0//(subj)?/"
# For each: the keys of one pattern and its slot; and those of the other.
_ALTERNATIONS = {
    "causative": (_TRANSITIVE, "obj", _INTRANSITIVE, "subj"),
    "object drop": (_TRANSITIVE, "subj", _INTRANSITIVE, "subj"),
    "dative": (r"^2//", "obj", r"^1/pp:(to|for)/", "obj"),
    "conative": (_TRANSITIVE, "obj", r"^0//pp:at/", "pp:at"),
    "locative": (r"^1/pp:with/", "obj", r"^(1/pp:(on|onto|into|over)/)", "pp:(on|onto|into|over)"),
}
_LEAST_USES, _LEAST_OVERLAP = 5, 0.2
_LEAST_INTRANSITIVE = 0.15  # of a verb's uses, for object drop: parsers lose objects too


def alternations(patterns: pl.DataFrame, arguments: pl.DataFrame) -> pl.DataFrame:
    """The best pair for each verb and alternation. `score` is the Bhattacharyya overlap of the slots' fillers.

    People are both subjects and objects of many verbs, so a causative must show in other fillers.
    """
    fillers = arguments.group_by("number", "slot", "filler").agg(len=pl.col("count").sum())
    total = pl.col("len").sum().over("number", "slot")
    fillers = fillers.filter(total >= _LEAST_USES).with_columns(root=(pl.col("len") / total).sqrt())
    keyed = patterns.select("number", "verb", "share", key=pl.col("keys").list.first())

    def side(keys: str, slot: str) -> pl.DataFrame:
        own = keyed.filter(pl.col("key").str.contains(keys))
        own = own.with_columns(pl.col("share").sum().over("verb"))
        return fillers.filter(pl.col("slot").str.contains(f"^{slot}$")).join(own, "number")

    found = []
    for name, (keys, slot, other_keys, other_slot) in _ALTERNATIONS.items():
        pairs = side(keys, slot).join(side(other_keys, other_slot), ["verb", "filler"])
        if name == "causative":
            subjects = side(keys, "subj").select("number", "filler", agent="root")
            pairs = pairs.join(subjects, ["number", "filler"], "left").filter(~pl.col("filler").str.starts_with("<"))
            pairs = pairs.with_columns((pl.col("root") - pl.col("agent").fill_null(0)).clip(0))
        if name in ("causative", "object drop"):
            pairs = pairs.filter(pl.col("share_right") >= _LEAST_INTRANSITIVE / (3 if name == "causative" else 1))
        scores = pairs.group_by("verb", "number", "slot_right", other_number="number_right").agg(
            score=(pl.col("root") * pl.col("root_right")).sum().round(3)
        )
        best = (
            scores.filter(pl.col("score") >= _LEAST_OVERLAP)
            .sort("score", "number", "other_number")
            .unique("verb", keep="last")
        )
        found.append(best.drop("slot_right").with_columns(alternation=pl.lit(name)))
    return pl.concat(found).sort("verb", "alternation")
