"""What an argument's head is called, and the class of a name or quantity.

A common noun goes by its lemma. A name or quantity goes by its whole text, and has a class from
the parser's entities, else from tags and a small gazetteer. Quantity patterns overrule the parser.
"""

import numpy as np
import polars as pl

from lexdb.coded import coded
from lexdb.grammar.graph import Graph, Role
from lexdb.grammar.lists import WORDS
from lexdb.grammar.words import LONGEST_HEAD, Pos, Words, on_one_line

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
_CLASSES = {label: name for name, labels in _PARSER_CLASSES.items() for label in labels.split()}
_LONGEST_SPAN = 12  # words on either side of the head


def describe(graph: Graph, heads: np.ndarray) -> pl.DataFrame:
    """`head` and `entity` for each of these words."""
    words = graph.words
    labelled, continues = _parser_entities(words)
    parsed = labelled.gather(heads)
    quantity, first, last = _quantities(graph, heads)

    named = words.are(Pos.NAME) & ~words.among(WORDS["calendar"] | {"i", "he", "she", "it"})
    capital = words.capital()[heads]
    nominal = words.are(Pos.NAME, Pos.NOUN, Pos.ADJ, Pos.OTHER, Pos.NUMBER)[heads]
    is_entity = parsed.is_not_null().to_numpy() & ~parsed.is_in(QUANTITIES).fill_null(False).to_numpy()
    domain = ~parsed.is_in(list(_PARSER_CLASSES)).fill_null(True).to_numpy()
    unquantified = quantity.is_null().to_numpy()
    is_entity &= (capital | domain | named[heads]) & nominal & unquantified
    dated = parsed.eq_missing("date").to_numpy()
    is_name = is_entity | (named[heads] & capital & unquantified & ~dated)
    for chosen, joined in ((is_name & ~is_entity, named & np.roll(named, 1)), (is_entity, continues)):
        first[chosen], last[chosen] = _span(words, heads[chosen], joined)
    first += is_name & (first < heads) & words.among(("the",))[first]
    last -= is_name & (last > heads) & words.among(("'s", "'"))[last]

    calendar = words.among(WORDS["calendar"])[heads] & capital & ~is_entity
    written = np.flatnonzero(is_name | ~unquantified | calendar)
    head = words.lemma(heads).scatter(written, words.text(first[written], last[written]).str.head(LONGEST_HEAD))
    titled = words.among(("mr", "mr.", "mrs", "mrs.", "ms.", "miss"))
    facts = pl.DataFrame(
        {
            "parsed": parsed,
            "quantity": quantity,
            "is_entity": is_entity,
            "is_name": is_name,
            "date": calendar | (dated & words.are(Pos.NOUN, Pos.NAME)[heads]) | words.among(WORDS["time"])[heads],
            "person": words.among(WORDS["titles"] | WORDS["first_names"])[first],
            "organisation": words.among(WORDS["organisations"])[last] | words.among(("bank",))[first],
            "place": words.among(WORDS["places"])[last],
            "titled": is_name & (titled[first] | titled[words.neighbour(first, -1)]),
            "personal": words.among(WORDS["personal"])[heads],
        }
    )
    listed = [
        pl.when(pl.col("is_name") & pl.col(name)).then(pl.lit(name)) for name in ("organisation", "person", "place")
    ]
    plain_number = (pl.col("quantity") == "number") & pl.col("parsed").is_in(["money", "date", "percent"])
    entity = pl.coalesce(
        pl.when(plain_number).then("parsed").otherwise("quantity"),
        pl.when("titled").then(pl.lit("person")),
        pl.when("is_name", "organisation", pl.col("parsed") == "person").then(pl.lit("organisation")),
        pl.when("is_entity").then("parsed"),
        *listed,
        pl.when("is_name").then(pl.lit("name")),
        pl.when("date").then(pl.lit("date")),
        pl.when("personal").then(pl.lit("person")),
    )
    return facts.select(head=head, entity=entity)


def _parser_entities(words: Words) -> tuple[pl.Series, np.ndarray]:
    """For every word, the parser's class, and whether its entity carries on from the word before."""
    codes, tags = coded(words.kinds["entity"].fill_null(""))
    codes = codes.take(words.kind)
    label = (
        on_one_line(tags)
        .str.replace(r"^[BIELSU]-", "")
        .str.to_lowercase()
        .str.head(LONGEST_HEAD)
        .replace(_CLASSES)
        .replace(["", "o", "_"], None)
    )
    kind = label.rank("dense").fill_null(0).to_numpy()[codes]
    begins = tags.str.contains("^[BSU]-").to_numpy()[codes]
    return label.gather(codes), (kind > 0) & (kind == np.roll(kind, 1)) & ~begins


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


def _quantities(graph: Graph, heads: np.ndarray) -> tuple[pl.Series, np.ndarray, np.ndarray]:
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
    alone = (a == b) & (words.among(WORDS["vague"])[a] | ~member[a])
    kinds = {
        None: alone,
        "percent": percent[b] | words.matching("%$")[b],
        "money": money[b] | symbol[a] | words.matching(r"[$£€¥]|\dp$")[a],
        "date": month[a] | month[b] | (a == b) & words.matching(r"^(?:1[5-9]|2[01])\d\d(?:s|[/-]\d\d)?$")[a],
        "number": np.ones(inside.size, dtype=bool),
    }
    kind = np.zeros(heads.size, dtype=np.intp)
    kind[inside] = np.argmax(list(kinds.values()), axis=0)
    return pl.Series(list(kinds), dtype=pl.String).gather(kind), first, last
