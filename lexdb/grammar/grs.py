"""RASP's and C&C's grammatical relations to lexdb's.

The two parsers name relations alike but use them differently. RASP lets a conjunction stand for its
conjuncts, C&C points at auxiliaries, and both let "that", "to" or "when" head a clause. Each step
below removes one such habit, and does nothing where a parser does not have it.
"""

import numpy as np
import polars as pl

from lexdb.base.coded import Coded
from lexdb.grammar.graph import Graph, Role, matches
from lexdb.grammar.lists import VERBS, WORDS
from lexdb.grammar.words import Pos, Shape, Words, one_of

_ROLES = {
    "ncsubj": Role.SUBJ, "csubj": Role.CSUBJ, "xsubj": Role.CSUBJ, "dobj": Role.OBJ, "obj": Role.OBJ,
    "obj2": Role.RECIPIENT, "iobj": Role.PP, "pcomp": Role.PP, "pmod": Role.PP, "xcomp": Role.XCOMP,
    "ccomp": Role.CCOMP, "comp": Role.CCOMP, "ncmod": Role.ADV, "arg_mod": Role.ADV, "xmod": Role.ADVCL,
    "cmod": Role.ADVCL, "det": Role.DET, "aux": Role.AUX, "conj": Role.CONJ, "passive": Role.NONE,
}  # fmt: skip
_NOMINAL = (Pos.NOUN, Pos.NAME, Pos.PRONOUN, Pos.NUMBER, Pos.DET)
_DEEPEST = 5  # nested coordinations, auxiliaries or subordinators that are followed


def graph_of(words: Words, edges: Coded) -> Graph:
    head, dep = (words.number(edges["sentence"], edges[end]) for end in ("head", "dep"))
    label, subtype = pl.col("label").fill_null(""), pl.col("subtype").fill_null("").str.to_lowercase()
    role = edges.each(label.replace_strict(_ROLES, default=Role.OTHER, return_dtype=pl.Int8))
    for name, special in {"prt": Role.PRT, "poss": Role.POSS, "quote": Role.QUOTE}.items():
        role[edges.each(subtype == name) & (head > 0)] = special
    graph = Graph(words, head, dep, role)
    deep_object = edges.each((label == "ncsubj") & (subtype == "obj"))
    graph.passive[head[edges.each(label == "passive")]] = True
    graph.passive[head[deep_object & one_of(words.shape[head], (Shape.VBN, Shape.VBD, Shape.UNKNOWN))]] = True
    clausal = label.is_in(["xcomp", "ccomp", "xmod", "cmod", "xsubj", "csubj"])
    introduced = edges.each(clausal & ~subtype.is_in(WORDS["what"] | {"", "whom", "inv", "obj"}))
    graph.mark(dep[introduced], edges.distinct.select(subtype).to_series().gather(edges.codes[introduced]))
    graph.relabel(np.flatnonzero((head == 0) & (role != Role.CONJ)), Role.ROOT)

    _distribute_conjuncts(graph)
    _follow_auxiliaries(graph)
    _skip_subordinators(graph)
    _mend_titles(graph)
    _refine_by_class(graph)
    return graph


def _pass_marks(graph: Graph, giver: np.ndarray, taker: np.ndarray) -> None:
    graph.infinitive[taker[graph.infinitive[giver]]] = True
    np.maximum.at(graph.marker, taker, graph.marker[giver])


def _distribute_conjuncts(graph: Graph) -> None:
    joins = graph.where(Role.CONJ)
    conjunction, conjunct = graph.head[joins], graph.dep[joins]
    graph.relabel(joins, Role.ROOT)
    graph.rehang(joins, 0)
    conjunction, conjunct = conjunction[conjunction > 0], conjunct[conjunction > 0]
    stands_in = graph.marked(conjunction)
    for _ in range(_DEEPEST):
        _pass_marks(graph, conjunction, conjunct)
        graph.passive[conjunct[graph.passive[conjunction]]] = True
        pending = False
        for end in ("head", "dep"):
            edges = np.flatnonzero(stands_in[getattr(graph, end)] & (graph.role > Role.ROOT))
            edge, member = matches(getattr(graph, end)[edges], conjunction)
            ends = {"head": graph.head[edges[edge]], "dep": graph.dep[edges[edge]], end: conjunct[member]}
            roles = graph.role[edges[edge]]
            if end == "head":  # a conjunct with a subject of its own takes no other
                roles[(roles == Role.SUBJ) & graph.has(Role.SUBJ)[ends["head"]]] = Role.NONE
            graph.relabel(edges, Role.NONE)
            graph.add(ends["head"], ends["dep"], roles)
            pending |= bool(stands_in[conjunct[member]].any())
        if not pending:
            break
        graph.tidy()
    plain = ~stands_in[conjunct]
    graph.add(graph.lookup(conjunction[plain], conjunct[plain])[conjunction[plain]], conjunct[plain], Role.CONJ)


def _follow_auxiliaries(graph: Graph) -> None:
    words = graph.words
    to = words.among(("to",))
    # C&C's (xmod _ came to) names only the "to" of "came to see".
    loose = np.flatnonzero(to & ~graph.marked(graph.head) & ~graph.is_a(Role.AUX))
    following = words.neighbour(loose, 1)
    following = np.where(words.pos[following] == Pos.ADV, words.neighbour(loose, 2), following)
    graph.add(following[words.pos[following] == Pos.VERB], loose[words.pos[following] == Pos.VERB], Role.AUX)
    verb, auxiliary = graph.pairs(Role.AUX)
    graph.infinitive[verb[to[auxiliary]]] = True
    is_auxiliary = graph.marked(auxiliary[verb > 0])
    for _ in range(_DEEPEST):
        _pass_marks(graph, auxiliary, verb)
        edges = np.flatnonzero(is_auxiliary[graph.head] & (graph.role != Role.NONE))
        incoming = np.flatnonzero(is_auxiliary[graph.dep] & (graph.role > Role.ROOT) & (graph.role != Role.AUX))
        if not edges.size and not incoming.size:
            break
        head, dep, role = graph.head, graph.dep, graph.role.copy()
        graph.relabel(edges, Role.NONE)
        graph.relabel(incoming, Role.NONE)
        edge, chain = matches(head[edges], auxiliary)
        graph.add(verb[chain], dep[edges[edge]], role[edges[edge]])
        incoming = np.setdiff1d(incoming, edges)
        edge, chain = matches(dep[incoming], auxiliary)
        graph.add(head[incoming[edge]], verb[chain], role[incoming[edge]])
    edges = graph.where(Role.AUX)
    graph.relabel(edges[to[graph.dep[edges]]], Role.MARK)


def _skip_subordinators(graph: Graph) -> None:
    """(cmod _ left when) and (ccomp _ when rang) become one relation, from "left" to "rang"."""
    words = graph.words
    questions = words.among(WORDS["what"] | WORDS["how"])
    links = words.are(Pos.PREP) | words.among(WORDS["subordinators"]) | questions
    for _ in range(2):  # "as if"
        inner = graph.where(Role.CCOMP, Role.XCOMP)
        word, verb = graph.head[inner], graph.dep[inner]
        governs = words.among(WORDS["prepositions"], word) & (
            (words.shape[verb] == Shape.VBG) & ~graph.has(Role.AUX)[verb] | links[verb] & ~words.among(("as",), word)
        )
        governs |= words.among(("about", "of", "on", "with"), word)
        inner = inner[links[word] & ~governs & (words.are(Pos.VERB) | links)[verb]]
        word, verb = graph.head[inner], graph.dep[inner]
        graph.relabel(inner, np.where(words.among(WORDS["how"], word), Role.ADV, Role.MARK))
        graph.reverse(inner)
        graph.mark(verb[~questions[word]], words.lemma(word[~questions[word]]))
        outer = graph.where(Role.CCOMP, Role.XCOMP, Role.ADVCL, Role.ADV, Role.PP, Role.CSUBJ, Role.QUOTE)
        outer = np.setdiff1d(outer[graph.marked(word)[graph.dep[outer]]], inner)
        edge, clause = matches(graph.dep[outer], word)
        role = graph.role[outer[edge]]
        graph.relabel(outer, Role.NONE)
        graph.add(
            graph.head[outer[edge]],
            verb[clause],
            np.where(one_of(role, (Role.ADV, Role.PP)), Role.ADVCL, role),
        )


def _mend_titles(graph: Graph) -> None:
    """Where RASP took "Miss" for a verb, it made a clause of it, or hung the rest of the sentence on it."""
    title = graph.words.among(WORDS["verbal_titles"]) & graph.words.are(Pos.NAME)
    clauses = graph.where(Role.CCOMP, Role.XCOMP)
    graph.relabel(clauses[title[graph.dep[clauses]]], Role.OBJ)
    graph.relabel(clauses[title[graph.head[clauses]]], Role.ROOT)


def _refine_by_class(graph: Graph) -> None:
    """A GR's name leaves much to the classes of its two words."""
    words, head, dep, was = graph.words, graph.head, graph.dep, graph.role
    role = was.copy()
    verb, nominal = words.are(Pos.VERB), words.are(*_NOMINAL)
    preposition = words.are(Pos.PREP, Pos.PARTICLE) & graph.has(Role.OBJ, Role.XCOMP, Role.CCOMP, Role.PP)
    preposition |= words.are(Pos.PREP) & ~words.among(WORDS["plain_particles"])
    modifier, complement = one_of(was, (Role.ADV, Role.ADVCL)), one_of(was, (Role.XCOMP, Role.CCOMP))

    role[modifier & verb[dep]] = Role.ADVCL
    role[modifier & ~verb[dep]] = Role.ADV
    role[modifier & verb[head] & nominal[dep]] = Role.NPADV
    on_noun = modifier & nominal[head]
    role[on_noun & nominal[dep]] = Role.COMPOUND
    role[on_noun & words.are(Pos.NUMBER)[dep]] = Role.NUM
    role[on_noun & (words.are(Pos.ADJ)[dep] | verb[dep])] = Role.AMOD
    clause = (on_noun | complement & nominal[head]) & verb[dep] & (dep > head)
    participial = graph.passive | (words.shape == Shape.VBG) | graph.infinitive
    participial = participial & ~graph.has(Role.AUX) | graph.marked(dep[complement & nominal[head]])
    role[clause] = np.where(participial[dep[clause]], Role.ACL, Role.RELCL)
    role[
        (modifier | complement | (was == Role.PRT)) & preposition[dep] & ((was != Role.PRT) | graph.has(Role.OBJ)[dep])
    ] = Role.PP
    role[
        (modifier | complement | (was == Role.PP))
        & verb[head]
        & ~preposition[dep]
        & words.among(WORDS["particles"], dep)
        & (words.are(Pos.PARTICLE)[dep] | words.among(WORDS["plain_particles"], dep))
    ] = Role.PRT
    role[(complement | (was == Role.OBJ)) & preposition[head] & ~preposition[dep]] = Role.POBJ

    # "About him leaving" is (ccomp _ about him) with (ncsubj leaving him _).
    gerund = graph.parent(Role.SUBJ)[dep]
    inner = (was == Role.CCOMP) & (role == Role.POBJ) & (words.shape[gerund] == Shape.VBG)
    graph.redirect(np.flatnonzero(inner), gerund[inner])
    role[(was == Role.SUBJ) & words.among(WORDS["possessives"], dep)] = Role.POSS

    # (dobj gave her) (obj2 gave book): it is the first object that is the recipient.
    second = np.flatnonzero(was == Role.RECIPIENT)
    role[(role == Role.OBJ) & graph.marked(head[second])[head]] = Role.RECIPIENT
    role[second] = Role.OBJ
    # RASP hangs every quotation on something; only a verb of speech reports it.
    role[(was == Role.QUOTE) & ~words.among(VERBS["speech"], head)] = Role.OTHER
    graph.relabel(np.arange(role.size), role)
