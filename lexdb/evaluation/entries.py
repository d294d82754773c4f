"""Whether entries are right: their senses, their alternations and their idioms."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import fmean
from xml.etree.ElementTree import Element

import polars as pl
from sklearn.metrics import adjusted_mutual_info_score

from lexdb.base.errors import InputError
from lexdb.base.results import Passage, Row
from lexdb.evaluation.truth import Score, StrPath, matched
from lexdb.evaluation.verbs import verbnet_classes
from lexdb.readers import tables

_LEAST_TAGGED = 40
_LEAST_USES, _BASELINE_SHARE = 100, 0.02
Frame = tuple[tuple[str, str], ...]  # the role of the subject, of each object, and of each preposition
# The baseline wants only that a verb have both of two slots, with or without an object.
_SLOTS = {
    "causative": ("obj", "subj alone"),
    "object drop": ("obj", "subj alone"),
    "dative": ("recipient", "pp:(to|for)"),
    "conative": ("obj", "pp:at alone"),
    "locative": ("pp:with", "pp:(on|onto|into|over)"),
}


def by_verb_senses(passages: Iterable[Passage], gold: StrPath) -> list[Score]:
    """Adjusted mutual information for each verb but "be" with enough uses and two senses. The baseline is slots."""
    rows = matched(passages, gold, {"lemma": str.lower, "synset": str}, "verb_end")
    slots = pl.col("slot").filter(~pl.col("adjunct")).unique().sort().str.join(" ")
    uses = rows.group_by("source", "end").agg(
        pl.col("lemma", "synset", "verb", "sense", "pattern").first(), slots=slots
    )
    uses = uses.filter(
        pl.col("lemma") != "be", pl.len().over("lemma") >= _LEAST_TAGGED, pl.col("synset").n_unique().over("lemma") > 1
    )
    if uses.is_empty():
        raise InputError(f"No verb of {gold} has {_LEAST_TAGGED} uses and two senses in these files. Give more text.")
    verbs = uses.with_columns(
        pl.format("{} {}", "verb", pl.col(name).cast(pl.String).fill_null("")).alias(name)
        for name in ("sense", "pattern")
    ).partition_by("lemma")

    def agreement(name: str) -> float:
        return fmean(adjusted_mutual_info_score(own["synset"], own[name]) for own in verbs)

    def groups(name: str) -> float:
        return fmean(own[name].n_unique() for own in verbs)

    return [
        Score(f"{name}s: {measure}", uses.height, score(name), score("slots"), "sets of slots")
        for name in ("sense", "pattern")
        for measure, score in (("AMI", agreement), ("groups a verb", groups))
    ]


def _frames(element: Element, above: frozenset[Frame] = frozenset()) -> Iterator[tuple[str, frozenset[Frame]]]:
    """Each member with the frames of its class, and of the classes above."""
    own = set(above)
    for syntax in element.iterfind("FRAMES/FRAME/SYNTAX"):
        frame, slot = [], "subj"
        for part in syntax:
            if part.tag == "NP" and not part.findall(".//SYNRESTR"):
                frame.append((slot, part.get("value", "")))
            elif part.tag not in ("VERB", "PREP"):
                frame.append(("other", ""))
            slot = "pp:" + (part.get("value") or "any") if part.tag == "PREP" else "obj"
        own.add(tuple(frame))
    yield from ((tables.verb(member.get("name", "")), frozenset(own)) for member in element.iterfind("MEMBERS/MEMBER"))
    for subclass in element.iterfind("SUBCLASSES/VNSUBCLASS"):
        yield from _frames(subclass, frozenset(own))


def _alternations(frames: frozenset[Frame]) -> Iterator[str]:
    for first, second in ((a, b) for a in frames for b in frames):
        (slots, roles), (other_slots, others) = zip(*first, strict=True), zip(*second, strict=True)
        prepositions = other_slots[-1].removeprefix("pp:").replace("|", " ").split()
        if slots == ("subj", "obj") and other_slots == ("subj",) and others[0] in roles:
            yield "causative" if others[0] == roles[1] else "object drop"
        elif slots == ("subj", "obj") and others == roles and "at" in prepositions:
            yield "conative"
        elif (
            len(slots) == len(other_slots) == 3
            and others == (roles[0], roles[2], roles[1])
            and other_slots[2][:3] == "pp:"
        ):
            if slots[2] == "obj":
                yield "dative"
            elif slots[2] == "pp:with" and "with" not in prepositions:
                yield "locative"


def by_verbnet(folder: StrPath, found: pl.DataFrame, slots: pl.DataFrame) -> list[Row]:
    """P, R and F over the commoner verbs that VerbNet has. `slots` has verb, slot, count and the verb's `uses`."""
    members = [member for _, root in verbnet_classes(Path(folder)) for member in _frames(root)]
    slots = slots.filter(pl.col("uses") >= _LEAST_USES, pl.col("verb").is_in([verb for verb, _ in members]))
    if not (verbs := set(slots["verb"])):
        raise InputError(f"No verb with {_LEAST_USES} uses is in {folder}. Name a folder of VerbNet's .xml files.")
    gold, rows = {(verb, name) for verb, frames in members if verb in verbs for name in _alternations(frames)}, []
    for name, wanted in _SLOTS.items():
        right = {verb for verb, own in gold if own == name}
        having = (
            slots.filter(pl.col("slot").str.contains(f"^{own}$"), pl.col("count") >= _BASELINE_SHARE * pl.col("uses"))
            for own in wanted
        )
        said, plain = (
            set(found.filter(alternation=name)["verb"]) & verbs,
            set.intersection(*(set(own["verb"]) for own in having)),
        )
        row: Row = {"alternation": name, "verbs": len(verbs), "gold": len(right)}
        for prefix, own in (("", said), ("baseline_", plain)):
            sizes = {"precision": len(own), "recall": len(right), "f": (len(own) + len(right)) / 2}
            row |= {prefix + measure: 100 * len(own & right) / max(size, 1) for measure, size in sizes.items()}
        rows.append(row)
    return rows


def by_idioms(gold: StrPath, patterns: pl.DataFrame) -> list[Row]:
    """How many of the fixed pairs of a table, and of the free ones, are shown as fixed."""
    shown = {(verb, keys[0]) for verb, keys in patterns.filter("idiom").select("verb", "keys").rows()}
    pairs = tables.read_table(gold, {"verb": tables.verb, "slot": str, "head": str, "fixed": str.lower})
    rows = []
    for kind, flag in (("fixed", "yes"), ("free", "no")):
        own = {
            f"{verb} {head}": (verb, f"=//{slot}/'{head}") in shown
            for verb, slot, head, fixed in pairs
            if fixed == flag
        }
        wrong = [pair for pair, is_shown in own.items() if is_shown != (flag == "yes")]
        rows.append({"kind": kind, "pairs": len(own), "shown_as_fixed": sum(own.values()), "wrong": ", ".join(wrong)})
    return rows
