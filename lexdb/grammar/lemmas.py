"""A lemma is a real word where one fits, whatever the parser made of it.

>>> given = {"form": ["singing", "immunostained", "sox2"], "lemma": ["singe", "immunostaine", "sox0"]}
>>> real(pl.DataFrame(given | {"pos": ["verb", "verb", "noun"], "past": [False, True, False]})).to_list()
['sing', 'immunostain', 'sox2']
"""

from bisect import bisect_left
from collections import Counter
from functools import cache, lru_cache
from os.path import commonprefix

import polars as pl

from lexdb.base import vocabulary
from lexdb.grammar.lists import WORDS

_FORM, _LEMMA = pl.col("form"), pl.col("lemma")
_KEY = ["form", "pos"]
_LEAST_SHARED = 4  # letters, for one verb to be inflected like another


@cache
def _readings() -> pl.DataFrame:
    return vocabulary.lemmas().filter(~(_FORM + "/" + _LEMMA).is_in(WORDS["unlikely_readings"]))


@cache
def verbs() -> frozenset[str]:
    return frozenset(_readings().filter(pos="verb")["lemma"].unique())


@cache
def adjectives() -> frozenset[str]:
    """Those that look like participles, though there is no such verb: "unanswered", "indebted"."""
    listed = _readings().filter(_FORM.str.contains("^(?:un|in|ever|over|out).*(?:ed|ing)$"))
    return frozenset(listed.filter(pos="adj")["form"]) - frozenset(listed.filter(pos="verb")["form"])


def likeliest(words: pl.DataFrame) -> pl.Series:
    """The dictionary's lemma for each `form` and `pos`, or null. A past tense is taken for no bare verb."""
    found = _readings().join(words.select(_KEY), _KEY, "semi", maintain_order="left")
    found = found.sort((pl.col("pos") == "verb") & (_FORM == _LEMMA), maintain_order=True).unique(_KEY, keep="first")
    return words.select(_KEY).join(found, _KEY, "left", maintain_order="left")["lemma"]


def real(words: pl.DataFrame) -> pl.Series:
    """For each lower-case `form`, with its `pos` (noun, verb or null), whether it is `past`, and its given `lemma`."""
    # Some corpora level every digit, or put a placeholder for what their lemmatiser does not know.
    odd = words.with_row_index().filter(_LEMMA.str.contains("[0<@#]"), _LEMMA != _FORM)
    levelled = _LEMMA.str.contains("0") & (_LEMMA.str.replace_all(r"\D", "") != _FORM.str.replace_all(r"\D", ""))
    odd = odd.filter(levelled & _FORM.str.contains(r"\d") | _LEMMA.str.contains(r"^[<@#]\w+[>@#]$"))
    written = odd.select(pl.coalesce(likeliest(odd), _FORM)).to_series()
    words = words.with_row_index().with_columns(words["lemma"].clone().scatter(odd["index"], written))

    verb, same = pl.col("pos") == "verb", _FORM == _LEMMA
    inflected = words.filter(pl.col("pos").is_not_null(), verb | ~same | _FORM.str.contains("[^s]s$"))
    unlisted = inflected.filter(~(same & pl.col("past"))).join(_readings(), [*_KEY, "lemma"], "anti")
    doubted = pl.concat([unlisted, inflected.filter(same & pl.col("past"))])
    last = likeliest(doubted.with_columns(_FORM.str.extract(r"-(\w+)$")))
    doubted = doubted.with_columns(best=pl.coalesce(likeliest(doubted), _FORM.str.extract(r"^(.*-)\w+$") + last))
    # The dictionary lacks some forms of words that it has, so a real word gives way only to a known mistake.
    mistaken = same | (pl.col("best") + "e" == _LEMMA) | (_FORM + "/" + _LEMMA).is_in(WORDS["unlikely_readings"])
    mistaken |= _FORM.str.contains("-") & ~_LEMMA.str.contains("-")
    known = doubted.join(_readings().filter(same), ["lemma", "pos"], "semi").filter(~mistaken.fill_null(False))
    doubted = doubted.join(known, "index", "anti")
    unknown = doubted.filter(pl.col("best").is_null(), verb, _FORM.str.contains("^[a-z-]+(?:ed|ing|s)$"))
    guesses = pl.Series([_by_analogy(*row) for row in unknown.select("form", "lemma").rows()], dtype=pl.String)
    found = doubted.drop_nulls("best")
    return words["lemma"].scatter(found["index"], found["best"]).scatter(unknown["index"], guesses)


@cache
def _by_ending() -> list[tuple[str, str]]:
    """The regular forms of verbs, spelt backwards, with their lemmas."""
    regular = _readings().filter(_FORM != _LEMMA, _FORM.str.contains("(?:ed|ing|s)$"), pos="verb")
    return regular.unique("form", keep="first").select(_FORM.str.reverse(), _LEMMA).sort("form").rows()


@lru_cache(maxsize=100_000)
def _by_analogy(form: str, given: str) -> str:
    """An unknown verb is inflected like those that end most like it: "transfected" like "infected"."""
    if given in verbs():
        return given
    if form in adjectives():
        return form
    table, ending = _by_ending(), form[::-1]
    at = bisect_left(table, (ending,))
    shared = max(len(commonprefix([ending, other])) for other, _ in table[max(at - 1, 0) : at + 1])  # noqa: RUF071
    if shared < _LEAST_SHARED + form.endswith("ing"):
        return given
    alike = table[bisect_left(table, (ending[:shared],)) : bisect_left(table, (ending[:shared] + "~",))]
    votes = Counter(form[:-shared] + lemma[len(other) - shared :] for other, lemma in alike)
    return max(votes, key=lambda lemma: (votes[lemma], lemma == given))
