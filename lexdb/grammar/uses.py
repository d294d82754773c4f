"""The verb uses of a graph, with their frames, arguments and grammatical relations."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from lexdb.grammar import heads, idioms, logical, selection
from lexdb.grammar.frames import Surface, frames_of
from lexdb.grammar.graph import Graph, Marker, Role, matches
from lexdb.grammar.lists import WORDS
from lexdb.grammar.words import TENSES, Pos, Shape

_SLOTS = {
    Role.SUBJ: "subj",
    Role.OBJ: "obj",
    Role.RECIPIENT: "recipient",
    Role.CCOMP: "clause",
    Role.XCOMP: "clause",
}
_RASP_NAMES = {
    Role.SUBJ: "ncsubj", Role.CSUBJ: "csubj", Role.OBJ: "dobj", Role.RECIPIENT: "dobj", Role.PRED: "xcomp",
    Role.XCOMP: "xcomp", Role.CCOMP: "ccomp", Role.PP: "ncmod", Role.PRT: "ncmod", Role.ADV: "ncmod",
    Role.NPADV: "ncmod", Role.ADVCL: "cmod", Role.AUX: "aux", Role.CONJ: "conj",
}  # fmt: skip
_IDEAL_LENGTH = 14  # words in a good example


@dataclass(frozen=True)
class Analysis:
    """Every frame has `word`, the verb's number in the batch, and is in order of it.

    uses: sentence, position, start, end, verb, lemma, particle, scf, passive, tense, clutter
    arguments: dep (the head word's number), slot, head, entity, adjunct, start, end
    grs: relation, subtype, dependent
    phrases: every verb's prepositions, with `placed` and `argument`
    """

    uses: pl.DataFrame
    arguments: pl.DataFrame
    grs: pl.DataFrame
    phrases: pl.DataFrame


def analyse_graph(graph: Graph) -> Analysis:
    words = graph.words
    verbs = _verbs(graph)
    surface = Surface(graph)
    idiomatic = idioms.attach(graph)
    logical.resolve(graph)
    nouns = np.flatnonzero(graph.marked(graph.dep[graph.where(Role.SUBJ, Role.OBJ, Role.RECIPIENT, Role.POBJ)]))
    described = heads.describe(graph, nouns)
    timely = words.among(WORDS["time"]) | graph.marked(nouns[described["entity"].eq_missing("date").to_numpy()])
    measures = timely | graph.marked(nouns[described["entity"].is_in(heads.QUANTITIES).fill_null(False).to_numpy()])
    relations = _surface_relations(graph, verbs)
    logical.undo_passives(graph, measures)
    phrases = selection.argument_phrases(graph, timely, measures, idiomatic)
    selected = phrases.filter("argument")

    particle = graph.child(Role.PRT)[verbs]
    uses = pl.DataFrame(
        {
            "word": verbs,
            "sentence": words.sentence[verbs],
            "position": words.position[verbs],
            "start": words.start[verbs],
            "end": words.end[verbs],
            "verb": graph.entries(verbs),
            "lemma": words.lemma(verbs),
            "particle": words.lemma(particle).replace("", None),
            "scf": frames_of(graph, surface, verbs, selected),
            "passive": graph.passive[verbs],
            "tense": pl.Series(TENSES).gather(words.tense[verbs]),
            "clutter": _clutter(graph, verbs),
        }
    )
    is_verb = graph.marked(verbs)
    arguments = _arguments(graph, is_verb, phrases, nouns, described)
    return Analysis(uses, arguments, _named(relations, selected), phrases)


def _verbs(graph: Graph) -> np.ndarray:
    """Verbs that the parse attaches, other than auxiliaries and participles before a noun."""
    attached = graph.marked(np.append(graph.head, graph.dep))
    minor = graph.marked(graph.dep[graph.where(Role.AUX, Role.AMOD, Role.COMPOUND, Role.MARK, Role.PP, Role.CASE)])
    words = graph.words
    return np.flatnonzero(
        words.are(Pos.VERB) & attached & ~minor & ~words.among(("'s", "ought", "'d", "'ll")) & words.matching(r"\p{L}")
    )


def _clutter(graph: Graph, verbs: np.ndarray) -> np.ndarray:
    """How poor an example each use makes: long, fragmentary, buried in a clause, or about pronouns."""
    words = graph.words
    length = words.lengths[words.sentence[verbs]]
    whole = words.texts.str.contains(r"""^["“]?\p{Lu}.*[.!?]["”]?$""").to_numpy()[words.sentence[verbs]]
    verb, noun = graph.pairs(Role.SUBJ, Role.OBJ)
    pronominal = graph.marked(verb[words.pos[noun] == Pos.PRONOUN])[verbs]
    buried = graph.marked(graph.dep[graph.role != Role.ROOT])[verbs]
    score = (
        np.abs(length - _IDEAL_LENGTH) // 3
        + 5 * ~whole
        + 2 * pronominal
        + 2 * buried
        + 2 * ~graph.has(Role.SUBJ)[verbs]
    )
    return score.clip(0, 30).astype(np.int16)


def _arguments(
    graph: Graph, is_verb: np.ndarray, phrases: pl.DataFrame, nouns: np.ndarray, described: pl.DataFrame
) -> pl.DataFrame:
    words = graph.words
    edges = graph.where(*_SLOTS)
    slot = pl.Series([_SLOTS.get(role) for role in Role.ALL]).gather(graph.role[edges])
    core = pl.DataFrame({"word": graph.head[edges], "dep": graph.dep[edges], "slot": slot}).with_columns(adjunct=False)
    preposition, below = graph.pairs(Role.POBJ, Role.PCOMP)
    phrase, edge = matches(phrases["word"].to_numpy(), preposition)
    oblique = phrases[phrase].select(
        word="verb",
        dep=pl.Series(below[edge]),
        slot="pp:" + pl.col("preposition"),
        adjunct=~pl.col("argument"),
    )
    rows = pl.concat([core, oblique])
    rows = rows.filter(pl.Series(is_verb[rows["word"].to_numpy()])).sort("word", "dep", maintain_order=True)
    dep = rows["dep"].to_numpy()
    # A clause goes by its verb, and has the class of propositions.
    nominal = graph.marked(nouns)[dep] & (rows["slot"] != "clause").to_numpy()
    found = described.select(pl.all().gather(pl.Series(np.searchsorted(nouns, dep)).set(pl.Series(~nominal), None)))
    return rows.with_columns(
        head=found["head"].fill_null(words.lemma(dep)),
        entity=found["entity"].scatter(np.flatnonzero(~nominal), "proposition"),
        start=pl.Series(words.start[dep]),
        end=pl.Series(words.end[dep]),
    )


def _surface_relations(graph: Graph, verbs: np.ndarray) -> pl.DataFrame:
    """The verbs' relations before passives are undone, as RASP would give them."""
    edges = graph.where(*_RASP_NAMES)
    edges = edges[graph.marked(verbs)[graph.head[edges]]]
    verb, dep, role = graph.head[edges], graph.dep[edges], graph.role[edges]
    names = [*(_RASP_NAMES.get(role) for role in Role.ALL), "obj2", "xmod", "xsubj"]
    untensed = graph.infinitive[dep] | (graph.words.shape[dep] == Shape.VBG) & ~graph.has(Role.AUX)[dep]
    special = [
        (role == Role.OBJ) & graph.has(Role.RECIPIENT)[verb],
        (role == Role.ADVCL) & untensed,
        (role == Role.CSUBJ) & untensed,
    ]
    subtypes = {
        "prt": role == Role.PRT,
        "obj": (role == Role.SUBJ) & graph.passive[verb],
        "to": graph.infinitive[dep] & (role != Role.CONJ),
        "that": (graph.marker[dep] == Marker.THAT) & (role != Role.CONJ),
        None: np.ones(edges.size, dtype=bool),
    }
    relations = pl.DataFrame(
        {
            "word": verb,
            "dep": dep,
            "relation": pl.Series(names).gather(np.select(special, len(Role.ALL) + np.arange(3), role)),
            "subtype": pl.Series(list(subtypes)).gather(np.argmax(list(subtypes.values()), axis=0)),
            "dependent": graph.words.lemma(dep),
        }
    )
    passives = pl.DataFrame({"word": verbs[graph.passive[verbs]]}).with_columns(relation=pl.lit("passive"))
    return pl.concat([relations, passives], how="diagonal").sort("word", maintain_order=True)


def _named(relations: pl.DataFrame, selected: pl.DataFrame) -> pl.DataFrame:
    """An argument phrase is `iobj`; any other stays `ncmod`."""
    argument = pl.col("dep").is_in(selected["word"].implode()) & (pl.col("relation") == "ncmod")
    return relations.select(
        "word", "subtype", "dependent", relation=pl.when(argument).then(pl.lit("iobj")).otherwise("relation")
    )
