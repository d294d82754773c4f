"""Derive event_nouns.tsv and agent_nouns.tsv in lexdb/grammar/data, from WordNet 3.0 and parsed English.

python -m scripts.event_nouns wordnet.zip lexdb/grammar/data CORPUS...
"""

import sys
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from lexdb import grammar
from lexdb.base.morphology import inflect
from lexdb.grammar.derivation import ROLES, by_suffix
from lexdb.grammar.graph import Role
from lexdb.grammar.lists import EVENTS, WORDS
from lexdb.grammar.words import Pos
from lexdb.readers.batch import Batch
from lexdb.readers.batches import read_files
from scripts.wordnet import opened

ACTS = {"noun.act", "noun.event", "noun.process"}
CONTENTS = {"noun.communication", "noun.cognition", "noun.feeling", "noun.state", "noun.phenomenon", "noun.possession"}
AGENTS = {"noun.person", "noun.group"}
LEAST_COUNT, LEAST_SHARE, LIFT = 4, 0.04, 2.5
# A verb's frequency against its noun's. Where the verb is the rarer, as "to name" is, the noun seldom stands for it.
AS_OFTEN, RARELY = 0.5, 0.1
DOERS = ("er", "or", "ant", "ist", "ity", "ness")  # endings of what acts, or of a quality
IRREGULAR = dict(pair.split(":") for pair in EVENTS["irregular"])
PRODUCTIVE = 2  # uses that a noun with a regular suffix is granted as an event, whatever SemCor shows
CREDIT = "# Made by scripts/event_nouns.py from WordNet 3.0 (Princeton University; see WORDNET-NOTICE.txt)"
EVENT_HEADER = f"""\
# Nouns that may name an event of a verb. `event` is the percentage of the noun's uses that do, and `content` of those
# that name what is said, thought, felt or paid in one. Then come the prepositions that the noun draws, and how often
# agents and things are the verb's subject without an object, its subject with one, and its object.
# A noun without a verb only looks derived.
{CREDIT}
# and 25M tokens of mixed English and news.
"""
AGENT_HEADER = f"# Common nouns whose first sense is a person or a body of people.\n{CREDIT}.\n"


def counted(batch: Batch) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Nouns with their prepositions, and alone under "*"; and the subjects and objects of verbs."""
    graph = grammar.graph_of(batch)
    words = graph.words
    nouns, (owner, preposition) = np.flatnonzero(words.are(Pos.NOUN)), graph.pairs(Role.PP)
    owned = words.pos[owner] == Pos.NOUN
    phrases = pl.concat(
        [
            pl.DataFrame({"noun": words.lemma(nouns)}).with_columns(preposition=pl.lit("*")),
            pl.DataFrame({"noun": words.lemma(owner[owned]), "preposition": words.lemma(preposition[owned])}),
        ]
    )
    analysis = grammar.analyse_graph(graph)
    slot = pl.col("slot")
    rows = analysis.arguments.filter(slot.is_in(["subj", "obj"])).join(analysis.uses.select("word", "verb"), "word")
    role = pl.when((slot == "obj").any().over("word")).then(slot).otherwise(pl.lit("alone"))
    return phrases.group_by(pl.all()).len("count"), rows.group_by("verb", "head", "entity", role=role).len("count")


def senses(wordnet: Any, noun: str) -> list[tuple[Any, float]]:
    """The common noun's senses, each with its count in SemCor, smoothed by rank."""
    lemmas = [lemma for lemma in wordnet.lemmas(noun, "n") if lemma.name() == noun]
    return [(lemma, lemma.count() + 1 / rank) for rank, lemma in enumerate(lemmas, 1)]


def verbs_of(lemma: Any) -> set[str]:
    """A sense's verbs, less those made from it, as "electrify" and "televise" are."""
    names = {own.name() for own in lemma.derivationally_related_forms() if own.synset().pos() == "v"}
    made = ("ify", "ize", "ise")
    return {
        v
        for v in names
        if v.isalpha() and (not v.endswith(made) or lemma.name().endswith(("ion", "is", "ing", "al", "ment", v)))
    }


def unlinked(wordnet: Any, noun: str) -> str | None:
    """The verb of an event that WordNet links to none: "cut", "takeover", "methylation"."""
    phrasal = [f"{noun.removesuffix(word)}_{word}" for word in sorted(WORDS["particles"]) if noun.endswith(word)]
    known = next((verb for verb in [noun, *phrasal, by_suffix(noun)] if verb and wordnet.lemmas(verb, "v")), None)
    return known or (by_suffix(noun) if noun.endswith(("ylation", "ization", "isation")) else None)


def derived(wordnet: Any, verbs: dict[str, int]) -> Iterator[tuple[str, str | None, int, int]]:
    """Each noun with its verb, and its percentages of events and of contents."""
    for noun in filter(str.isalpha, wordnet.all_lemma_names("n")):
        own, votes = senses(wordnet, noun), Counter[str]()
        for lemma, weight in own:
            for name in verbs_of(lemma) if lemma.synset().lexname() in ACTS | CONTENTS else ():
                alike = sum(takewhile(bool, map(str.__eq__, name, noun)))
                votes[name] += weight * (1 + verbs.get(name, 0)) ** 0.25 * (1 + alike)
        event = sum(weight for lemma, weight in own if lemma.synset().lexname() in ACTS)
        content = sum(weight for lemma, weight in own if lemma.synset().lexname() in CONTENTS)
        verb = IRREGULAR.get(noun) or max(sorted(votes), key=votes.__getitem__, default=None)
        verb = verb or (unlinked(wordnet, noun) if event else None)
        doer = noun.endswith(DOERS) and noun not in IRREGULAR and noun != (verb or "").replace("_", "")
        if not verb or noun in WORDS["particles"] or doer:
            yield from [(noun, None, 0, 0)] * bool(by_suffix(noun))
            continue
        total = sum(weight for _, weight in own)
        ratio = (1 + sum(lemma.count() for lemma in wordnet.lemmas(verb, "v"))) / (1 + total)
        if verb != noun and noun.endswith(("ion", "ing", "ment", "al")) and ratio >= RARELY:
            event, total = event + PRODUCTIVE, total + PRODUCTIVE
        if ratio < (AS_OFTEN if verb == noun else RARELY):
            event, content = event * (ratio >= RARELY or verb != noun) / 2, 0
        if event + content:
            yield noun, verb, round(100 * event / total), round(100 * content / total)
        elif by_suffix(noun):
            yield noun, None, 0, 0


def gerunds(wordnet: Any, nouns: dict[str, int], verbs: dict[str, int]) -> Iterator[tuple[str, str, int, int]]:
    """Those that WordNet lacks as nouns, such as "sequencing"."""
    known = set(wordnet.all_lemma_names("n"))
    for verb in filter(str.isalpha, wordnet.all_lemma_names("v")):
        noun = inflect(verb, "ing", None)
        if (
            known.isdisjoint([noun, noun + "s"])
            and (noun in nouns or verbs.get(verb, 0) >= LEAST_COUNT)
            and verb != noun
        ):
            known.add(noun)
            yield noun, verb, 100, 0


def drawn(phrases: pl.DataFrame) -> pl.DataFrame:
    """Each noun's `prepositions`."""
    uses = phrases.filter(preposition="*").select("noun", uses="count")
    usual = pl.col("count").sum().over("preposition") / uses["uses"].sum()
    share = pl.col("count") / pl.col("uses")
    kept = phrases.join(uses, "noun").filter(
        pl.col("count") >= LEAST_COUNT, share >= LEAST_SHARE, share >= LIFT * usual, pl.col("preposition") != "of"
    )
    return kept.group_by("noun").agg(prepositions=pl.col("preposition").sort().str.join(" "))


def write(wordnet: Any, target: Path, phrases: pl.DataFrame, arguments: pl.DataFrame) -> None:
    nouns = dict(phrases.filter(preposition="*").select("noun", "count").rows())
    agents = sorted(
        noun
        for noun, count in nouns.items()
        if count >= LEAST_COUNT and any(lemma.synset().lexname() in AGENTS for lemma, _ in senses(wordnet, noun)[:1])
    )
    acts = pl.col("entity").is_in(["person", "organisation"]).fill_null(False) | pl.col("head").is_in(agents)
    telling = arguments.filter(pl.col("entity").ne_missing("name"), ~pl.col("head").is_in(["it", "they"]))
    cell = pl.format("{}_{}", pl.when(acts).then(pl.lit("agent")).otherwise(pl.lit("thing")), "role")
    roles = telling.group_by("verb").agg(pl.col("count").filter(cell == name).sum().alias(name) for name in ROLES)
    verbs = dict(arguments.group_by("verb").agg(pl.col("count").sum()).rows())
    found = [*derived(wordnet, verbs), *gerunds(wordnet, nouns, verbs)]
    rows = pl.DataFrame(found, ["noun", "verb", "event", "content"], orient="row")
    rows = rows.join(drawn(phrases), "noun", "left").join(roles, "verb", "left").sort("noun")
    (target / "event_nouns.tsv").write_text(EVENT_HEADER + rows.write_csv(separator="\t"))
    (target / "agent_nouns.tsv").write_text(AGENT_HEADER + "\n".join(["noun", *agents, ""]))


def counts(paths: list[str]) -> list[pl.DataFrame]:
    parts = zip(*(counted(read.batch) for read in read_files(paths)), strict=True)
    return [pl.concat(part).group_by(pl.exclude("count")).sum() for part in parts]


if __name__ == "__main__":
    write(opened(Path(sys.argv[1])), Path(sys.argv[2]), *counts(sys.argv[3:]))
