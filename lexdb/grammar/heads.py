"""What an argument's head is called, and the class of a name or quantity.

A common noun goes by its lemma. A name or quantity goes by its whole text, and has a class from
the parser's entities, else from tags and a small gazetteer. Quantity patterns overrule the parser.
"""

import numpy as np
import polars as pl

from lexdb.base import columns
from lexdb.base.coded import coded
from lexdb.grammar.graph import Graph, Role
from lexdb.grammar.lists import WORDS
from lexdb.grammar.words import LONGEST_HEAD, Pos, Words, on_one_line, one_of

QUANTITIES = ["money", "percent", "number", "date"]
_PARSER_CLASSES = {
    "person": "per person norp",
    "organisation": "org organization organisation",
    "place": "loc location gpe fac",
    "money": "mon money",
    "percent": "pct percent",
    "number": "cardinal ordinal quantity num number",
    "date": "dat date tim time",
    "name": "misc",
    "work": "work_of_art",
}
_CLASSES: dict[str, str | None] = dict.fromkeys(("", "o", "_"))
_CLASSES |= {label: name for name, labels in _PARSER_CLASSES.items() for label in labels.split()}
_KNOWN = [None, *_PARSER_CLASSES]
_PERSON, _ORGANISATION, _PLACE, _MONEY, _PERCENT, _NUMBER, _DATE, _NAME = range(1, 9)
_QUANTITIES = [_KNOWN.index(name) for name in QUANTITIES]
_LONGEST_SPAN = 12  # words on either side of the head


def describe(graph: Graph, heads: np.ndarray) -> pl.DataFrame:
    """`head` and `entity` for each of these words."""
    words = graph.words
    classes, parsed, continues = _parser_entities(words)
    # The first of "Mr. and Mrs. Weston" is a Weston too.
    partner = graph.child(Role.CONJ)[heads]
    heads = np.where(words.among(WORDS["honorifics"], heads) & (words.pos[partner] == Pos.NAME), partner, heads)
    parsed = parsed[heads]
    quantity, first, last = _quantities(graph, heads)

    named = words.are(Pos.NAME) & ~words.among(WORDS["calendar"] | {"i", "he", "she", "it"})
    capital = words.capital(heads)
    nominal = words.are(Pos.NAME, Pos.NOUN, Pos.ADJ, Pos.OTHER, Pos.NUMBER)[heads]
    is_entity = (parsed > 0) & ~one_of(parsed, _QUANTITIES)
    unquantified = quantity == 0
    is_entity &= (capital | (parsed >= len(_KNOWN)) | named[heads]) & nominal & unquantified
    dated = parsed == _DATE
    is_name = is_entity | (named[heads] & capital & unquantified & ~dated)
    for chosen, joined in ((is_name & ~is_entity, named & np.roll(named, 1)), (is_entity, continues)):
        first[chosen], last[chosen] = _span(words, heads[chosen], joined)
    first += is_name & (first < heads) & words.among(("the", "-", "--", '"', "("), first)
    for trailing in (("'s", "'", "(", "<", "[", ",", "-", "--", '"'), ("al.", "al"), ("et",)):
        last -= is_name & (last > heads) & words.among(trailing, last)

    calendar = words.among(WORDS["calendar"], heads) & capital & ~is_entity
    written = np.flatnonzero(is_name | ~unquantified | calendar)
    texts = words.text(first[written], last[written]).str.head(LONGEST_HEAD)
    titles = words.among(WORDS["honorifics"])
    organisation = is_name & (words.among(WORDS["organisations"], last) | words.among(("bank",), first))
    date = calendar | (dated & words.are(Pos.NOUN, Pos.NAME)[heads]) | words.among(WORDS["time"], heads)
    cases = [
        ((quantity == _NUMBER) & one_of(parsed, (_MONEY, _DATE, _PERCENT)), parsed),
        (~unquantified, quantity),
        (is_name & (titles[first] | titles[words.neighbour(first, -1)]), _PERSON),
        (organisation & (parsed == _PERSON), _ORGANISATION),
        (is_entity, parsed),
        (organisation, _ORGANISATION),
        (is_name & words.among(WORDS["titles"] | WORDS["first_names"], first), _PERSON),
        (is_name & words.among(WORDS["places"], last), _PLACE),
        (is_name, _NAME),
        (date, _DATE),
        (words.among(WORDS["personal"], heads), _PERSON),
    ]
    entity = columns.named(np.select([holds for holds, _ in cases], [entity for _, entity in cases]), classes)
    return pl.DataFrame({"head": words.lemma(heads).scatter(written, texts), "entity": entity})


def _parser_entities(words: Words) -> tuple[list[str | None], np.ndarray, np.ndarray]:
    """The classes; and for every word, the parser's, and whether its entity carries on from the word before."""
    if words.kinds["entity"].null_count() == words.kinds.height:
        return _KNOWN, np.zeros(words.size, dtype=np.int8), np.zeros(words.size, dtype=bool)
    codes, tags = coded(words.kinds["entity"].fill_null(""))
    labels = on_one_line(tags).str.replace(r"^[BIELSU]-", "").str.to_lowercase().str.head(LONGEST_HEAD)
    classes = {name: n for n, name in enumerate(_KNOWN)}
    kind = np.array([classes.setdefault(_CLASSES.get(label, label), len(classes)) for label in labels])
    kind, begins = (of_tag.take(codes).take(words.kind) for of_tag in (kind, tags.str.contains("^[BSU]-").to_numpy()))
    return list(classes), kind, (kind > 0) & (kind == np.roll(kind, 1)) & ~begins


def _span(words: Words, heads: np.ndarray, joined: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The first and last word of the run around each head. `joined` links a word to the one before."""
    joined = np.append(joined & (words.position > 1), False)
    first, last = heads.copy(), heads.copy()
    for _ in range(_LONGEST_SPAN):
        left, right = joined[first], joined[last + 1]
        if not (left.any() or right.any()):
            break
        first -= left
        last += right
    return first, last


def _quantities(graph: Graph, heads: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The class of each head that is part of a number with its unit, and the extent of that."""
    words = graph.words
    digits = words.matching(r"^(?:[a-z]{0,2}[$£€¥])?[-+]?\d[\d.,/-]*(?:%|bn|m|k|p)?$")
    number = digits | words.are(Pos.NUMBER)
    for _ in range(2):
        number |= words.among(WORDS["magnitudes"]) & np.roll(number, 1)
    number |= (
        words.among(("-",)) & np.roll(digits, 1) & np.roll(digits, -1) & (words.start == np.roll(words.end, 1))
    )  # 5-3/4
    symbol = words.among(WORDS["symbols"]) & np.roll(number, -1)
    counted = np.roll(number, 1) | graph.has(Role.NUM)
    per = words.among(("per",)) & np.roll(number, 1) & np.roll(words.among(("cent",)), -1)
    percent = words.among(WORDS["percent"]) & (counted | ~words.among(("pc",))) | per | np.roll(per, 1)
    money = (words.among(WORDS["currency_codes"]) | words.among(WORDS["currencies"]) & counted) & ~percent
    month = words.among(WORDS["calendar"]) & ~words.are(Pos.MODAL, Pos.VERB)
    member = number | symbol | percent | money
    after = np.roll(number | symbol | per, 1) & (number | percent | money)
    after |= np.roll(month, 1) & digits | np.roll(digits, 1) & month

    first, last = heads.copy(), heads.copy()
    inside = np.flatnonzero((member | after | np.roll(after, -1))[heads])
    first[inside], last[inside] = a, b = _span(words, heads[inside], after)
    alone = (a == b) & (words.among(WORDS["vague"], a) | ~member[a])
    kinds = {
        0: alone,
        _PERCENT: percent[b] | words.matching("%$", b),
        _MONEY: money[b] | symbol[a] | words.matching(r"[$£€¥]|\dp$", a),
        _DATE: month[a] | month[b] | (a == b) & words.matching(r"^(?:1[5-9]|2[01])\d\d(?:s|[/-]\d\d)?$", a),
    }
    kind = np.zeros(heads.size, dtype=np.intp)
    kind[inside] = np.select(list(kinds.values()), list(kinds), _NUMBER)
    return kind, first, last
