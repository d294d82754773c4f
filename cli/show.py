"""`lexdb show`."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Annotated

import typer

import lexdb
from lexdb.cli import options as opt
from lexdb.cli import output
from lexdb.cli.output import shortened
from lexdb.export.cells import Row, json_line
from lexdb.lexicon import DEFAULT_CORPUS

_ON_ONE_SCREEN = {"patterns": 12, "frames": 6, "slots": 5}


def show(
    verb: Annotated[list[str], typer.Argument(metavar="VERB", help='Such as buy, Bought or "give up".')],
    everything: Annotated[bool, typer.Option("--all", help="Every pattern and frame, not only a screenful.")] = False,
    format: opt.Format = opt.Listing.table,
    corpus: opt.Corpus = DEFAULT_CORPUS,
    db: opt.Db = None,
) -> None:
    """A verb's patterns, frames, fillers, class and similar verbs.

    Example: lexdb show raise
    """
    found = lexdb.connect(db, corpus).verb(" ".join(verb))
    if format == "json":
        typer.echo(json_line(asdict(found)))
    elif format == "tsv":
        output.listing(format, ["section", "item", "count", "score"], _flattened(found))
    else:
        _print(found, corpus, dict.fromkeys(_ON_ONE_SCREEN, 1000) if everything else _ON_ONE_SCREEN)


def _flattened(verb: lexdb.Verb) -> Iterator[Row]:
    rows: list[tuple[str, str, int | None, float | None]] = [("verb", verb.verb, verb.count, None)]
    rows += [("pattern", pattern.pattern, pattern.count, pattern.share) for pattern in verb.patterns]
    rows += [("frame", frame.frame, frame.count, frame.share) for frame in verb.frames]
    for slot in verb.slots:
        rows += [(slot.slot, f.head, f.count, f.log_dice) for f in dict.fromkeys(slot.by_count + slot.by_log_dice)]
    rows += [("class", str(verb.verb_class.class_id), verb.verb_class.size, None)] if verb.verb_class else []
    rows += [("similar", other.word, None, other.similarity) for other in verb.similar]
    return (dict(zip(["section", "item", "count", "score"], row, strict=True)) for row in rows)


def _print(verb: lexdb.Verb, corpus: str, most: dict[str, int]) -> None:
    output.heading(f"{verb.verb.replace('_', ' ')}: {verb.count:,} uses in '{corpus}'")
    output.heading("Patterns" if verb.patterns else f"No patterns yet. Run: lexdb build --corpus {corpus}")
    output.table([""] * 5, list(_entry(verb, most["patterns"])), "  ")
    if (left := len(verb.patterns) - most["patterns"]) > 0:
        _line("", [f"{left} rarer patterns are left out. To see them: --all"])
    if verb.alternations:
        output.heading("Alternations")
        rows: list[list[object]] = [
            [own.alternation, shortened(f"{own.pattern}  ~  {own.other_pattern}", 16)] for own in verb.alternations
        ]
        output.table([""] * 2, rows, "  ")

    output.heading(
        "Frames"
        if not verb.related or verb.verb != verb.lemma
        else f"Frames of {verb.lemma}, with or without a particle"
    )
    _line("", (f"{frame.frame} {frame.share:.0%} ({frame.count})" for frame in verb.frames[: most["frames"]]))
    output.heading("Fillers")
    rows = []
    for slot in verb.slots[: most["slots"]]:
        rows.append(
            [
                slot.slot,
                slot.count,
                "count",
                shortened(", ".join(f"{f.head} {f.count}" for f in slot.by_count), 34),
            ]
        )
        rows.append(
            [
                "",
                None,
                "logDice",
                shortened(", ".join(f"{f.head} {f.log_dice:.1f}" for f in slot.by_log_dice), 34),
            ]
        )
    output.table([""] * 4, rows, "  ")
    if own := verb.verb_class:
        output.heading(f"Class {own.class_id}, of {own.size} verbs")
        _line("central: ", own.central)
        if own.patterns:
            _line("they share: ", own.patterns)
        _line("marked by: ", own.frames + own.preferences)
    for title, words in (
        ("Similar verbs", [other.word for other in verb.similar]),
        ("See also", verb.related),
    ):
        if words:
            output.heading(title)
            _line("", (word.replace("_", " ") for word in words))


def _entry(verb: lexdb.Verb, most: int) -> Iterator[list[object]]:
    """The commonest patterns under their senses. A pattern's number is its place among all the verb's."""
    shown = sorted(verb.patterns, key=lambda pattern: -pattern.count)[:most]
    for sense in verb.senses:
        patterns = [pattern for pattern in sense.patterns if pattern in shown]
        for pattern in patterns:
            title = f"Sense {sense.sense}" if sense.sense and pattern is patterns[0] else ""
            place = f"{verb.patterns.index(pattern) + 1}."
            yield [title, place, pattern.count, f"{pattern.share:4.0%}", pattern.pattern]
            sets = "; ".join(f"{own.type}: {', '.join(own.heads[:4])}" for own in pattern.telling_slots[:2])
            if note := pattern.gloss or ("" if pattern.idiom or "{" in pattern.pattern else sets):
                yield ["", "", None, "", shortened(f"  {note}", 30)]
        if patterns and sense.example:
            yield ["", "", None, "", shortened(f'  "{sense.example}"', 30)]


def _line(label: str, items: Iterable[str]) -> None:
    output.table([""], [[shortened(label + ", ".join(items), 2)]], "  ")
