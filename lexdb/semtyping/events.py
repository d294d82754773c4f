"""The events of new text, with their arguments typed."""

from collections.abc import Callable, Iterator, Sequence

import polars as pl

from lexdb import grammar
from lexdb.base.events import Event, EventArgument
from lexdb.base.results import Row
from lexdb.grammar.derivation import derivation_of
from lexdb.model.preferences import ANY_VERB
from lexdb.readers.batches import Read
from lexdb.readers.formats import PROSE
from lexdb.semtyping.assign import assign
from lexdb.semtyping.mentions import mentions_of
from lexdb.semtyping.sources import ModelSource

_SURE = 90  # percent of a noun's uses
_THINGS, _PRODUCTS = {"Physical Thing", "Agent"}, {"Possession", "Artwork", "Document"}


def events_of(read: Read, lexicon: ModelSource, verbs: frozenset[str] | None = None) -> Iterator[Event]:
    """In order. If `verbs` are given, only their events are typed."""
    analysis = grammar.analyse(read.batch)
    nouns = analysis.nominals.with_columns(nominal=True, passive=False, scf=pl.lit(0, analysis.uses["scf"].dtype))
    events = pl.concat([analysis.uses.with_columns(nominal=False), nouns], how="diagonal").sort("word")
    if verbs is not None:
        events = events.filter(pl.col("verb").is_in(verbs))
    doubtful = _doubtful(events)
    arguments = pl.concat([analysis.arguments, analysis.nominal_arguments, doubtful], how="diagonal_relaxed")
    # A doubtful noun is typed as the argument of no verb in particular, under the negative of its number.
    holders = events.filter("nominal").with_columns(-pl.col("word"), verb=pl.lit(ANY_VERB))
    rows = mentions_of(read.batch, pl.concat([events, holders]), arguments).sort("sentence", maintain_order=True)
    typed = assign(rows, lexicon, back_off=True).rows_by_key("id", named=True) if rows.height else {}
    span, sentences = _spans(read), read.batch.sentences.select("source", "document", "number").rows()
    for event in events.iter_rows(named=True):
        own = typed.get(event["word"], [])
        if any(_is_a_thing(event, noun["ontology_path"], own) for noun in typed.get(-event["word"], [])):
            continue
        first = own[0] if own and not event["nominal"] else {}
        found = tuple(
            EventArgument(
                a["slot"],
                a["head"],
                *span(a["dep"], a["dep"]),
                span(a["first"], a["last"])[0],
                a["type"],
                a["confidence"],
                a["adjunct"],
            )
            for a in own
        )
        source, document, number = sentences[event["sentence"]]
        stated = {name: event[name] for name in ("nominal", "passive", "negated", "modal", "under")}
        text, start, end = span(event["word"], event["word"])
        yield Event(
            source,
            document,
            number,
            event["verb"],
            text,
            start,
            end,
            **stated,
            pattern=first.get("pattern"),
            sense=first.get("sense"),
            arguments=found,
        )


def _doubtful(events: pl.DataFrame) -> pl.DataFrame:
    """As rows of arguments, the nouns that also have senses which are no event."""
    nouns = events.filter("nominal")
    lemmas = nouns["lemma"]
    unsure = pl.Series(
        [(own := derivation_of(lemma)) is not None and own.event < _SURE for lemma in lemmas], dtype=pl.Boolean
    )
    rows = nouns.select(-pl.col("word"), "start", "end", dep="word", head=lemmas)
    return rows.filter(unsure).with_columns(slot=pl.lit("obj"), adjunct=True)


def _is_a_thing(event: Row, path: Sequence[str], arguments: Sequence[Row]) -> bool:
    """With a verb's phrases, a gerund or a product is still an event: "the building of dams", "investment in rail"."""
    governs = any(own["dep"] > event["word"] and not own["adjunct"] for own in arguments)
    if governs and event["lemma"].endswith("ing"):
        return False
    return (not _THINGS.isdisjoint(path) and "Gathering" not in path) or not (governs or _PRODUCTS.isdisjoint(path))


def _spans(read: Read) -> Callable[[int, int], tuple[str, int, int]]:
    """From a first and a last word to their text as written, and its offsets as `type-text` counts them."""
    length, begin = pl.col("form").str.len_chars(), pl.coalesce("offset", "start")
    places = read.batch.tokens.select(
        "sentence", "start", end=pl.col("start") + length, begin=begin, finish=pl.coalesce("stop", begin + length)
    )
    sentence, starts, ends, begins, finishes = places.to_dict(as_series=False).values()
    parts, texts = (read.batch.sentences[name].to_list() for name in ("part", "text"))

    def span(first: int, last: int) -> tuple[str, int, int]:
        row, start, end = sentence[first - 1], begins[first - 1], finishes[last - 1]
        if read.format not in PROSE:
            return texts[row][starts[first - 1] : ends[last - 1]], start, end
        piece = read.pieces[parts[row]]
        return piece.text[start - piece.offset : end - piece.offset], start, end

    return span
