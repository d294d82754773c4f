"""Dependency labels to lexdb's relations.

UD v2, UD v1, Stanford and spaCy labels never give one name two meanings that structure cannot tell
apart, so one table serves them all and a file's scheme need not be guessed.
"""

import numpy as np
import polars as pl

from lexdb.base.coded import Coded
from lexdb.grammar.graph import Graph, Role, either
from lexdb.grammar.lists import VERBS, WORDS
from lexdb.grammar.word_repairs import repair_words
from lexdb.grammar.words import Pos, Shape, Words

_LABELS = {
    Role.NONE: "punct p erased",
    Role.ROOT: "root",
    Role.SUBJ: "nsubj nsubjpass xsubj",
    Role.CSUBJ: "csubj csubjpass",
    Role.OBJ: "obj dobj",
    Role.RECIPIENT: "iobj dative",
    Role.PRED: "acomp attr oprd",
    Role.PP: "prep agent",
    Role.POBJ: "pobj",
    Role.PCOMP: "pcomp",
    Role.XCOMP: "xcomp",
    Role.CCOMP: "ccomp",
    Role.QUOTE: "parataxis",
    Role.PRT: "prt compound:prt",
    Role.AUX: "aux auxpass",
    Role.MARK: "mark complm",
    Role.ADV: "advmod neg",
    Role.NPADV: "npadvmod tmod obl:tmod obl:npmod obl:unmarked nmod:tmod nmod:npmod",
    Role.ADVCL: "advcl purpcl",
    Role.RELCL: "relcl rcmod acl:relcl",
    Role.ACL: "acl partmod infmod vmod",
    Role.AMOD: "amod",
    Role.DET: "det predet",
    Role.POSS: "poss nmod:poss",
    Role.NUM: "nummod num number quantmod",
    Role.COMPOUND: "compound nn flat name nmod:desc",
    Role.CONJ: "conj",
    Role.APPOS: "appos",
    Role.EXPL: "expl",
    Role.COP: "cop",
    Role.CASE: "case",
    Role.OBL: "obl nmod",
}
_ROLES = {label: role for role, labels in _LABELS.items() for label in labels.split()}
_CLAUSAL = (Role.SUBJ, Role.CSUBJ, Role.AUX, Role.MARK, Role.ADVCL, Role.EXPL, Role.QUOTE, Role.NPADV)


def graph_of(words: Words, edges: Coded) -> Graph:
    codes, labels = edges.codes, edges.distinct["label"].fill_null("").str.to_lowercase()
    roles = np.array([_role(label) for label in labels], dtype=np.int8)
    head, dep = (words.number(edges["sentence"], edges[end]) for end in ("head", "dep"))
    graph = Graph(words, head, dep, roles.take(codes))
    graph.passive[head.compress(labels.str.contains("pass|agent").to_numpy().take(codes))] = True
    collapsed = labels.str.extract(r"^prepc?_([^_]+)").fill_null(labels.replace_strict({"agent": "by"}, default=None))
    _expand_collapsed(graph, collapsed, codes)
    repair_words(graph)
    _promote_outer_copulas(graph)
    _promote_copulas(graph)
    _promote_prepositions(graph)
    _read_markers(graph)
    _mend_roles(graph)
    return graph


def _role(label: str) -> int:
    general = label.partition(":")[0].partition("_")[0].removesuffix("c" if label.startswith("prepc") else "")
    return _ROLES.get(label, _ROLES.get(general, Role.OTHER))


def _expand_collapsed(graph: Graph, prepositions: pl.Series, codes: np.ndarray) -> None:
    """Stanford's `prep_for(pay, room)` skips the preposition, which stands somewhere before the noun."""
    edges = np.flatnonzero(prepositions.is_not_null().to_numpy().take(codes))
    edges = edges[graph.words.pos[graph.dep[edges]] != Pos.PREP]
    if not edges.size:
        return
    noun, wanted = graph.dep[edges], prepositions.gather(codes[edges])
    found = np.zeros_like(noun)
    for step in range(1, 15):
        before = graph.words.neighbour(noun, -step)
        found = either(found, before * (graph.words.lemma(before) == wanted).to_numpy())
    graph.redirect(edges, found)
    graph.add(found, noun, Role.POBJ)


def _promote_outer_copulas(graph: Graph) -> None:
    """In UD "the worry was that the ice was thin" hangs on "thin", with both copulas and both subjects."""
    edges = graph.where(Role.COP)
    outer = graph.child(Role.COP)
    edges = edges[graph.dep[edges] == outer[graph.head[edges]]]
    edges = edges[graph.last(*graph.pairs(Role.COP))[graph.head[edges]] > graph.dep[edges]]
    if not edges.size:
        return
    predicate = graph.head[edges]
    nested = graph.marked(predicate)
    graph.relabel(edges, Role.NONE)
    before, governed = (
        np.flatnonzero(nested[graph.head] & (graph.dep < outer[graph.head])),
        np.flatnonzero(nested[graph.dep]),
    )
    graph.rehang(before, outer[graph.head[before]])
    graph.redirect(governed, outer[graph.dep[governed]])
    graph.add(outer[predicate], predicate, np.where(graph.has(Role.SUBJ)[predicate], Role.CCOMP, Role.XCOMP))


def _promote_copulas(graph: Graph) -> None:
    """In UD "he is happy" hangs on "happy". Hang it on "is"."""
    if not graph.where(Role.COP).size:
        return
    copula = graph.child(Role.COP)
    predicate = np.flatnonzero(copula)
    clause = graph.words.are(Pos.VERB) | (copula > 0)
    own = graph.where(Role.COP)
    graph.relabel(own, Role.NONE)
    moved = np.zeros(graph.role.size, dtype=bool)
    moved[graph.where(*_CLAUSAL)] = True
    # A verb as predicate ("the plan is to sell") keeps what follows the copula.
    moved &= ~graph.words.are(Pos.VERB)[graph.head] | (graph.dep < copula[graph.head])
    moved |= (graph.role == Role.CONJ) & clause[graph.dep] & ~graph.words.are(Pos.VERB)[graph.head]
    raised, governed = np.flatnonzero(moved & (copula[graph.head] > 0)), np.flatnonzero(copula[graph.dep])
    graph.rehang(raised, copula[graph.head[raised]])
    graph.redirect(governed, copula[graph.dep[governed]])
    verbal = np.where(graph.has(Role.SUBJ)[predicate], Role.CCOMP, Role.XCOMP)
    role = np.where(graph.words.are(Pos.VERB)[predicate], verbal, Role.PRED)
    graph.add(copula[predicate], predicate, np.where(graph.has(Role.CASE)[predicate], Role.OBL, role))


def _promote_prepositions(graph: Graph) -> None:
    """In UD "in Paris" hangs on "Paris", and "by selling" on "selling". Hang them on the preposition."""
    words = graph.words
    marks = graph.where(Role.MARK)
    gerund = (words.shape == Shape.VBG) & ~graph.has(Role.SUBJ, Role.AUX) & ~graph.is_a(Role.PCOMP)
    graph.relabel(marks[gerund[graph.head[marks]] & words.among(WORDS["prepositions"], graph.dep[marks])], Role.CASE)
    cases = graph.where(Role.CASE)
    cases = cases[~words.among(("'s", "'"), graph.dep[cases])]
    preposition = graph.lookup(graph.head[cases], graph.dep[cases])
    phrases = graph.where(Role.OBL, Role.ADVCL, Role.ACL, Role.XCOMP, Role.CONJ)
    phrases = phrases[preposition[graph.dep[phrases]] > 0]
    noun = graph.dep[phrases]
    conjunct = graph.role[phrases] == Role.CONJ
    graph.rehang(
        phrases, np.where(conjunct, either(preposition[graph.head[phrases]], graph.head[phrases]), graph.head[phrases])
    )
    graph.redirect(phrases, preposition[noun])
    graph.relabel(phrases, np.where(conjunct, Role.CONJ, Role.PP))
    graph.relabel(cases, Role.NONE)
    graph.add(preposition[noun], noun, Role.POBJ)
    bare = graph.where(Role.OBL)
    stranded = np.where(words.pos[graph.dep[bare]] == Pos.PREP, Role.PP, Role.NPADV)
    graph.relabel(bare, np.where(words.pos[graph.head[bare]] == Pos.VERB, stranded, Role.COMPOUND))


def _read_markers(graph: Graph) -> None:
    edges = graph.where(Role.MARK, Role.AUX)
    edges = edges[(graph.role[edges] == Role.MARK) | graph.words.among(("to", "na"), graph.dep[edges])]
    question = graph.words.among(WORDS["how"], graph.dep[edges])
    graph.relabel(edges, np.where(question, Role.ADV, Role.MARK))
    graph.mark(graph.head[edges[~question]], graph.words.lemma(graph.dep[edges[~question]]))


def _mend_roles(graph: Graph) -> None:
    words = graph.words
    datives = graph.where(Role.RECIPIENT)
    graph.relabel(datives[words.pos[graph.dep[datives]] == Pos.PREP], Role.PP)
    # "Sales fell, he said": UD may hang the verb of speech on what was said.
    asides = graph.where(Role.QUOTE)
    speaks = words.among(VERBS["speech"]) & ~graph.has(Role.CCOMP, Role.XCOMP)
    reporting = speaks[graph.dep[asides]] & ~graph.has(Role.OBJ)[graph.dep[asides]]
    reported = speaks[graph.head[asides]] & ~reporting
    flipped = asides[reporting]
    graph.reverse(flipped)
    graph.relabel(asides[~reporting & ~reported], Role.OTHER)
