"""What each verb use shows of its frame: its complements, and a few facts about them."""

from enum import IntEnum
from functools import lru_cache

import numpy as np

from lexdb.base.coded import combined
from lexdb.grammar.clauses import CLOSING_QUOTES, OPENING_QUOTES, finite
from lexdb.grammar.graph import Graph, Marker, Role, either, first_true
from lexdb.grammar.inventory import classify
from lexdb.grammar.lists import VERBS, WORDS
from lexdb.grammar.selection import ALWAYS, NEARLY_ALWAYS, USUALLY, transitive
from lexdb.grammar.words import Pos, Shape, one_of

# The one complement, beyond objects and phrases, that a frame may have. Names are the inventory's.
Kind = IntEnum(
    "Kind",
    "NONE ADV ADJ PRED S THAT SUBJUNCTIVE TO BARE ING VEN POSSING FOR-TO AS-IF WH WHAT HOW WH-TO WHAT-TO HOW-TO "
    "P-ING P-NP-ING P-POSSING P-NP-INF P-WH P-WHAT P-WH-TO P-WHAT-TO AS-ADJ AS-VEN",
    start=0,
)
_LISTED = frozenset().union(*VERBS.values())
_TELLING_PREPOSITIONS = ("as", "to", "for", "of")


def _first(cases: dict[str, np.ndarray]) -> np.ndarray:
    """The kind of the first case that holds."""
    return np.array([*(Kind[name] for name in cases), Kind.NONE], np.int8).take(first_true(list(cases.values())))


class Surface:
    """The clauses of a graph, as they stand before any argument is filled in."""

    def __init__(self, graph: Graph) -> None:
        words = graph.words
        self.kinds = self._clause_kinds(graph)
        self.it = graph.child_among(("it",), Role.SUBJ, Role.EXPL)
        self.clausal_subject = graph.child(Role.CSUBJ)
        self.gerund_subject = (words.shape == Shape.VBG) & ~graph.has(Role.AUX)

    @staticmethod
    def _clause_kinds(graph: Graph) -> np.ndarray:
        """For every word, what kind of clause it would head."""
        words = graph.words
        head, dep = graph.pairs(Role.SUBJ, Role.OBJ, Role.PRED, Role.ADV, Role.MARK, Role.NPADV)
        head, dep = head.compress(dep < head), dep.compress(dep < head)
        within = graph.child(Role.DET, Role.ADV, Role.POSS)
        what, how = (
            graph.marked(head[asks[dep] | asks[within[dep]]])
            for asks in (words.among(WORDS["what"]), words.among(WORDS["how"]))
        )
        whether = one_of(graph.marker, (Marker.WHETHER, Marker.IF))
        plain, to, tensed = graph.marker == Marker.NONE, graph.infinitive, finite(graph)
        auxiliary, shape = graph.has(Role.AUX), words.shape
        base = (shape == Shape.VB) & ~auxiliary | words.among(("be",), first := graph.child(Role.AUX)) & (
            shape[first] == Shape.VB
        )
        gerund = ~tensed & ((shape == Shape.VBG) | (shape[first] == Shape.VBG))
        cases = {
            "WH-TO": to & whether,
            "WHAT-TO": to & what,
            "HOW-TO": to & how,
            "FOR-TO": to & (graph.marker == Marker.FOR),
            "TO": to,
            "AS-IF": graph.marker == Marker.AS_IF,
            "WH": whether,
            "WHAT": what & plain,
            "HOW": how & plain,
            "SUBJUNCTIVE": base & (graph.marker == Marker.THAT),
            "THAT": graph.marker == Marker.THAT,
            "POSSING": gerund & graph.has(Role.POSS),
            "ING": gerund,
            "VEN": ~tensed & words.are(Pos.VERB),
            "S": tensed | ~tensed,
        }
        return _first(cases)


def frames_of(graph: Graph, surface: Surface, verbs: np.ndarray, phrases: dict[str, np.ndarray]) -> np.ndarray:
    """The frame number of each verb, given the argument phrases of all verbs."""
    words = graph.words
    owner, preposition = phrases["verb"], phrases["word"]
    governed = _governed_kinds(graph, surface, preposition)
    kind = _complement_kinds(graph, surface, verbs)
    kind = np.where(
        kind > Kind.ADV,
        kind,
        np.maximum(kind, graph.lookup(owner[governed > 0], governed[governed > 0])[verbs]),
    )
    # Coordinated phrases fill one slot.
    plain = (governed == 0) & ~graph.is_a(Role.CONJ)[preposition]
    phrase_count = np.bincount(owner[plain], minlength=words.size)[verbs].clip(0, 2)

    passive, it = graph.passive[verbs], surface.it[verbs]
    objects = graph.has(Role.OBJ)[verbs] | (
        passive & ~graph.marked(owner[graph.child(Role.POBJ)[preposition] < owner])[verbs]
    )
    objects &= ~(passive & it & one_of(kind, (Kind.THAT, Kind.S)) & ~words.among(("tell",), verbs))
    # After a verb that asks nothing, "what he calls art" is an object.
    free = (kind == Kind.WHAT) & ~objects & ~words.among(VERBS["questioning"] | VERBS["speech"], verbs)
    free &= transitive(words, USUALLY, verbs) & ~graph.has(Role.PRT)[verbs]
    objects, kind = objects | free, kind * ~free
    objects |= _lost_objects(graph)[verbs] & (kind <= Kind.ADV) & (phrase_count == 0)
    objects |= words.among(VERBS["compelling"], verbs) & (kind == Kind.TO)  # "allow to cool"
    subject = surface.clausal_subject[verbs] * ~passive
    first = graph.lookup(owner, preposition)[verbs]
    telling = verbs * words.among(_LISTED, verbs), first * words.among(_TELLING_PREPOSITIONS, first)
    shown = [
        graph.has(Role.PRT)[verbs],
        objects.astype(np.int8) + graph.has(Role.RECIPIENT)[verbs],
        phrase_count,
        kind,
        it,
        passive & it,
        (subject > 0).astype(np.int8) * ~surface.gerund_subject[subject] + graph.infinitive[subject],
    ]
    same, examples = combined(*(words.lemma_code.take(word) for word in telling), *shown)
    distinct = [*(words.lemma(word[examples]) for word in telling), *(column[examples].tolist() for column in shown)]
    return np.array(list(map(_classified, *distinct)), dtype=np.int16)[same]


def _lost_objects(graph: Graph) -> np.ndarray:
    """For every word, whether it needs an object and stands where one is easily lost: "a living to make"."""
    outer, inner = graph.pairs(Role.XCOMP, Role.ADVCL)
    tough = (
        graph.marked(inner[graph.words.are(Pos.ADJ)[outer] | graph.has(Role.OBJ, Role.PRED)[outer]]) & graph.infinitive
    )
    gapped = tough | graph.is_a(Role.RELCL, Role.ACL, Role.CONJ, Role.PCOMP) | graph.has(Role.CONJ)
    past = one_of(graph.words.shape, (Shape.VBD, Shape.VBN))  # often a passive that was not seen to be one
    needed = gapped & transitive(graph.words, NEARLY_ALWAYS) | past & transitive(graph.words, ALWAYS)
    return needed & ~graph.passive & ~graph.has(Role.PRT)


@lru_cache(maxsize=100_000)
def _classified(
    lemma: str,
    prep: str,
    particle: bool,
    objects: int,
    phrases: int,
    kind: int,
    it: bool,
    passive: bool,
    subject: int,
) -> int:
    complements = ["PART"] * particle + ["NP"] * objects + ["PP"] * phrases + [Kind(kind).name] * (kind > 0)
    facts = (
        [f"prep={prep}", f"subject={('noun', 'clause', 'infinitive')[subject]}"] + ["it"] * it + ["passive"] * passive
    )
    return classify(lemma, " ".join(complements), " ".join(facts))


def _complement_kinds(graph: Graph, surface: Surface, verbs: np.ndarray) -> np.ndarray:
    words = graph.words
    closed, controlled, predicate = (graph.child(role)[verbs] for role in (Role.CCOMP, Role.XCOMP, Role.PRED))
    clause = np.where((controlled > 0) & (closed < verbs), controlled, closed)
    kind = surface.kinds[clause] * (clause > 0)
    kind[(clause == controlled) & (kind == Kind.S)] = Kind.BARE
    kind[(kind == Kind.SUBJUNCTIVE) & ~words.among(VERBS["mandative"], verbs)] = Kind.THAT
    kind[(clause < verbs) & (clause > 0) & words.among(VERBS["speech"], verbs)] = Kind.S  # a quotation
    objects = graph.has(Role.OBJ)[verbs] | graph.passive[verbs]
    kind[(kind == Kind["HOW-TO"]) & objects] = Kind["WH-TO"]
    kind[(kind == Kind.HOW) & graph.has(Role.PRT)[verbs]] = Kind.WH
    verb, adverb = graph.pairs(Role.ADV)
    adverbial = graph.marked(verb[words.among(WORDS["completing_adverbs"], adverb) & (adverb > verb)])[verbs]
    verb, inner = graph.pairs(Role.ADVCL)
    as_if = graph.marked(verb[graph.marker[inner] == Marker.AS_IF]) & words.among(VERBS["linking"] | {"feel", "act"})
    # In "as it is called" and "as you say", the complement stands elsewhere.
    verb, marker = graph.pairs(Role.MARK)
    after_as = (graph.marked(verb[words.among(("as",), marker)]) & (graph.marker != Marker.AS_IF))[verbs]
    so_called = after_as & words.among(VERBS["naming"] - VERBS["dative_for"], verbs) & objects
    as_said = after_as & words.among(VERBS["questioning"], verbs) & ~graph.has(Role.PP)[verbs]
    others = {
        "S": (_beside_quotation(graph, verbs) | as_said) & words.among(VERBS["speech"], verbs) & ~objects,
        "ADJ": words.are(Pos.ADJ)[predicate],
        "PRED": (predicate > 0) | so_called,
        "AS-IF": as_if[verbs],
        "ADV": adverbial,
    }
    return np.where((kind > 0) & ((predicate == 0) | ~words.among(("be",), verbs)), kind, _first(others))


def _beside_quotation(graph: Graph, verbs: np.ndarray) -> np.ndarray:
    """What is said in "'No,' she said" or "she said: 'No'" has no verb, and so is no clause in the parse."""
    words = graph.words
    quotes = words.among(CLOSING_QUOTES)
    speaker = graph.child(Role.SUBJ)[verbs]
    speaker = either(graph.child(Role.DET, Role.COMPOUND, Role.POSS)[speaker], speaker)
    mark = words.neighbour(speaker, -1)
    closed = quotes[mark] & ((words.position[mark] > 2) | ~words.capital(speaker))
    pause = words.neighbour(verbs, 1)
    pause = np.where(words.pos[pause] == Pos.ADV, words.neighbour(pause, 1), pause)
    opened = words.among((",", ":"), pause) & words.among(OPENING_QUOTES, words.neighbour(pause, 1))
    return quotes[words.neighbour(verbs, -1)] | closed | opened


def _governed_kinds(graph: Graph, surface: Surface, prepositions: np.ndarray) -> np.ndarray:
    """For each preposition, the kind of clause or predicate below it; NONE for a noun."""
    words = graph.words
    clause = graph.child(Role.PCOMP)[prepositions]
    kind, is_as = surface.kinds[clause] * (clause > 0), words.among(("as",), prepositions)
    own_subject = (subject := graph.child(Role.SUBJ)[clause]) > prepositions
    own_subject &= subject < clause
    cases = {f"P-{name}": kind == Kind[name] for name in ("WH", "WHAT", "WH-TO", "WHAT-TO", "POSSING")}
    return _first(
        {
            **cases,
            "P-WH": cases["P-WH"] | (kind == Kind.HOW),
            "P-WH-TO": cases["P-WH-TO"] | (kind == Kind["HOW-TO"]),
            "P-NP-ING": (kind == Kind.ING) & own_subject,
            "P-ING": kind == Kind.ING,
            "AS-VEN": is_as & (kind == Kind.VEN),
            "P-NP-INF": (kind == Kind.S) & (words.shape[clause] == Shape.VB) & ~graph.has(Role.AUX)[clause],
            "AS-ADJ": is_as & words.are(Pos.ADJ)[graph.child(Role.POBJ, Role.AMOD)[prepositions]],
        }
    )
