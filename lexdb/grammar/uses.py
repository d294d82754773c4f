"""The verb uses of a graph, with their frames, arguments and grammatical relations."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from lexdb.base.columns import among, named
from lexdb.grammar import heads, idioms, logical, nominals, selection
from lexdb.grammar.frames import Surface, frames_of
from lexdb.grammar.graph import Graph, Marker, Role, matches
from lexdb.grammar.lists import WORDS
from lexdb.grammar.phrases import Extents
from lexdb.grammar.stance import Stance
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
_RELATIONS = [*(_RASP_NAMES.get(role) for role in Role.ALL), "obj2", "xmod", "xsubj", "iobj", "passive"]
_SUBTYPES = [None, "prt", "obj", "to", "that"]
_POSSESSIVES = {"my": "i", "your": "you", "his": "he", "our": "we", "its": "it", "their": "they"}
_BEFORE = pl.col("dep") < pl.col("word")  # "his arrival" and "his arriving", but not "it hurt his"
_OWNERS = (
    pl.when(_BEFORE).then(pl.col("head").replace(_POSSESSIVES)).otherwise("head"),
    pl.when(_BEFORE & pl.col("head").is_in(["my", "your", "his", "our"]))
    .then(pl.lit("person"))
    .otherwise("entity")
    .alias("entity"),
)
_IDEAL_LENGTH = 14  # words in a good example


@dataclass(frozen=True)
class Analysis:
    """Every table has `word`, the verb's number in the batch, and is in order of it.

    uses: sentence, position, start, end, verb, lemma, scf, passive, tense, clutter, negated, modal, under
    arguments: dep (the head word's number), slot, head, entity, adjunct, start, end; and the phrase's `first` and
        `last` word, phrase_start and phrase_end
    grs: relation, subtype, dependent
    phrases: every verb's prepositions, with `placed` and `argument`
    nominals: the nouns that name events, as `word`: sentence, position, start, end, verb, lemma, negated, under
    nominal_arguments: theirs, like `arguments`
    """

    uses: pl.DataFrame
    arguments: pl.DataFrame
    grs: pl.DataFrame
    phrases: selection.Phrases
    nominals: pl.DataFrame
    nominal_arguments: pl.DataFrame


def analyse_graph(graph: Graph) -> Analysis:
    words = graph.words
    verbs = _verbs(graph)
    surface, extents, candidates = Surface(graph), Extents(graph), nominals.Candidates(graph)
    called_for = idioms.attach(graph) | selection.attract(graph)
    logical.resolve(graph)
    modifiers = graph.marked(nominals.dependents(graph, candidates))
    nouns = np.flatnonzero(graph.is_a(Role.SUBJ, Role.OBJ, Role.RECIPIENT, Role.POBJ) | modifiers)
    described = heads.describe(graph, nouns)
    timely = words.among(WORDS["time"]) | graph.marked(nouns[among(described["entity"], ["date"])])
    measures = timely | graph.marked(nouns[among(described["entity"], heads.QUANTITIES)])
    relations = _surface_relations(graph, verbs)
    logical.undo_passives(graph, measures)
    phrases = selection.argument_phrases(graph, timely, measures, called_for)
    selected = {name: column[phrases["argument"]] for name, column in phrases.items()}
    # An argument phrase is `iobj`; any other stays `ncmod`.
    relation, dep = relations["relation"], relations["dep"]
    relation[graph.marked(selected["word"])[dep] & among(named(relation, _RELATIONS), ["ncmod"])] = _RELATIONS.index(
        "iobj"
    )
    grs = {
        "word": relations["word"],
        "relation": named(relation, _RELATIONS),
        "subtype": named(relations["subtype"], _SUBTYPES),
    }

    stance = Stance(graph, graph.marked(selected["word"]))
    uses = _placed(graph, verbs) | {
        "verb": graph.entries(verbs),
        "lemma": words.lemma(verbs),
        "scf": frames_of(graph, surface, verbs, selected),
        "passive": graph.passive[verbs],
        "tense": named(words.tense[verbs], TENSES),
        "clutter": _clutter(graph, verbs),
        "negated": stance.negated[verbs],
        "modal": stance.modal(verbs),
        "under": stance.under(verbs),
    }
    names = graph.marked(nouns[described["entity"].is_not_null().to_numpy()]) & ~words.among(WORDS["personal"])
    found = nominals.find(graph, candidates, names, measures)
    stated = {
        "verb": found.verbs,
        "lemma": words.lemma(found.nouns),
        "negated": stance.negated[found.nouns],
        "under": stance.under(found.nouns),
    }
    return Analysis(
        pl.DataFrame(uses),
        _arguments(graph, _of_verbs(graph, verbs, phrases), extents, nouns, described),
        pl.DataFrame(grs | {"dependent": words.lemma(dep)}),
        phrases,
        pl.DataFrame(_placed(graph, found.nouns) | stated),
        _arguments(graph, found.arguments, extents, nouns, described),
    )


def _placed(graph: Graph, events: np.ndarray) -> dict[str, np.ndarray | pl.Series]:
    return {"word": events} | {
        name: getattr(graph.words, name)[events] for name in ("sentence", "position", "start", "end")
    }


def _verbs(graph: Graph) -> np.ndarray:
    """Verbs that the parse attaches, other than auxiliaries and participles before a noun."""
    attached = graph.marked(graph.head) | graph.marked(graph.dep)
    minor = graph.is_a(Role.AUX, Role.AMOD, Role.COMPOUND, Role.MARK, Role.PP, Role.CASE)
    words = graph.words
    verbs = np.flatnonzero(words.are(Pos.VERB) & attached & ~minor & ~words.among(("'s", "ought", "'d", "'ll")))
    return verbs[words.matching(r"\p{Latin}", verbs)]


def _clutter(graph: Graph, verbs: np.ndarray) -> np.ndarray:
    """How poor an example each use makes: long, fragmentary, buried in a clause, or about pronouns."""
    words = graph.words
    length = words.lengths[words.sentence[verbs]]
    opens, closes = (words.texts.str.contains(end).to_numpy() for end in (r'^["“]?\p{Lu}', r'[.!?]["”]?$'))
    whole = (opens & closes)[words.sentence[verbs]]
    verb, noun = graph.pairs(Role.SUBJ, Role.OBJ)
    pronominal = graph.marked(verb[words.pos[noun] == Pos.PRONOUN])[verbs]
    buried = graph.marked(graph.dep * (graph.role > Role.ROOT))[verbs]
    score = (
        np.abs(length - _IDEAL_LENGTH) // 3
        + 5 * ~whole
        + 2 * pronominal
        + 2 * buried
        + 2 * ~graph.has(Role.SUBJ)[verbs]
    )
    return score.clip(0, 30).astype(np.int16)


def _in_order(verb: np.ndarray, dep: np.ndarray) -> np.ndarray:
    return np.argsort(verb * (dep.max(initial=0) + 1) + dep, kind="stable")


def _of_verbs(graph: Graph, verbs: np.ndarray, phrases: selection.Phrases) -> np.ndarray:
    edges = graph.where(*_SLOTS)
    preposition, below = graph.pairs(Role.POBJ, Role.PCOMP)
    phrase, edge = matches(phrases["word"], preposition)
    core = [graph.head[edges], graph.dep[edges], graph.role[edges], 0 * edges, 0 * edges]
    others = [phrases["verb"][phrase], below[edge], 0 * edge + Role.PP, preposition[edge], ~phrases["argument"][phrase]]
    links = np.concatenate([core, others], axis=1)
    return links.compress(graph.marked(verbs)[links[0]], axis=1)


def _arguments(
    graph: Graph, links: np.ndarray, extents: Extents, nouns: np.ndarray, described: pl.DataFrame
) -> pl.DataFrame:
    """`links` has a column for each argument: its event, its head, its role, its preposition or 0, and if adjunct."""
    words = graph.words
    event, dep, role, preposition, adjunct = links.take(_in_order(links[0], links[1]), axis=1)
    phrases = np.flatnonzero(preposition)
    slots = named(role, [_SLOTS.get(role) for role in Role.ALL]).scatter(
        phrases, "pp:" + words.lemma(preposition[phrases])
    )
    # A clause goes by its verb, and has the class of propositions.
    clausal = ~graph.marked(nouns)[dep] | (role == Role.CCOMP) | (role == Role.XCOMP)
    nominal, (first, last) = np.flatnonzero(~clausal), extents.of(dep, clausal, event)
    found = described[graph.lookup(nouns, np.arange(nouns.size))[dep[nominal]]]
    rows = pl.DataFrame({"word": event, "dep": dep, "slot": slots, "adjunct": adjunct > 0}).with_columns(
        head=words.lemma(dep).scatter(nominal, found["head"]),
        entity=named(0 * dep, ["proposition"]).scatter(nominal, found["entity"]),
        start=words.start[dep],
        end=words.end[dep],
        first=first,
        last=last,
        phrase_start=words.start[first],
        phrase_end=words.end[last],
    )
    # "Procter & Gamble" is one argument, though it was parsed as two conjuncts.
    joint = rows.with_row_index().filter(pl.col("head").str.contains(" (?:&|and) "))
    again = joint.filter(~pl.struct("word", "slot", "head").is_first_distinct())["index"]
    return rows.filter(~pl.int_range(pl.len()).is_in(again.implode())).with_columns(_OWNERS)


def _surface_relations(graph: Graph, verbs: np.ndarray) -> dict[str, np.ndarray]:
    """The verbs' relations before passives are undone, as RASP would give them."""
    words, edges = graph.words, graph.where(*_RASP_NAMES)
    edges = edges.compress(graph.marked(verbs).take(graph.head.take(edges)))
    verb, dep, role = graph.head.take(edges), graph.dep.take(edges), graph.role.take(edges)
    untensed = (graph.infinitive | (words.shape == Shape.VBG) & ~graph.has(Role.AUX))[dep]
    special = {
        "obj2": (role == Role.OBJ) & graph.has(Role.RECIPIENT)[verb],
        "xmod": (role == Role.ADVCL) & untensed,
        "xsubj": (role == Role.CSUBJ) & untensed,
    }
    subtypes = {
        "prt": role == Role.PRT,
        "obj": (role == Role.SUBJ) & graph.passive[verb],
        "to": graph.infinitive[dep] & (role != Role.CONJ),
        "that": (graph.marker[dep] == Marker.THAT) & (role != Role.CONJ),
    }
    relation = np.select(list(special.values()), [_RELATIONS.index(name) for name in special], role)
    subtype = np.select(list(subtypes.values()), [_SUBTYPES.index(name) for name in subtypes])
    # "Passive" comes last, and has no dependent.
    passives = verbs[graph.passive[verbs]]
    nothing = np.zeros_like(passives)
    order = _in_order(np.append(verb, passives), np.append(dep, nothing + words.size))
    dep = np.append(dep, nothing)[order]
    return {
        "word": np.append(verb, passives)[order],
        "dep": dep,
        "relation": np.append(relation, nothing + _RELATIONS.index("passive"))[order],
        "subtype": np.append(subtype, nothing)[order],
    }
