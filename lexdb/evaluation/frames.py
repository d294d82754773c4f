"""Token accuracy of subcategorization frames."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from lexdb import grammar, readers
from lexdb.base.errors import InputError
from lexdb.grammar.inventory import frames
from lexdb.readers import tables
from lexdb.readers.batch import Batch, Piece

_AS_PRINTED = {"``": '"', "''": '"', "`": "'", "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]"}
_NOT_A_VERB = "(not read as a verb)"


@dataclass(frozen=True)
class FrameScores:
    """Percentages. The baselines always answer the file's commonest frame."""

    uses: int
    coarse: float
    fine: float
    coarse_baseline: float
    fine_baseline: float
    confusions: tuple[tuple[str, str, int], ...]  # gold frame, lexdb's frame, count


def evaluate_frames(path: str | os.PathLike[str], model: str | None = None) -> FrameScores:
    """Score a table of `scf`, `index` (of the verb, from 0) and `tokens` (separated by spaces)."""
    gold = tables.read_table(path, {"scf": _frame_number, "index": tables.whole_number, "tokens": str.split})
    texts, offsets = [], []
    for _, index, tokens in gold:
        if index >= len(tokens):
            raise InputError(f"{path}: index {index} is past the end of '{' '.join(tokens)[:60]}'. It counts from 0.")
        printed = [_AS_PRINTED.get(token, token) for token in tokens]
        texts.append(Piece(" ".join(printed).encode()))
        offsets.append(sum(len(token) + 1 for token in printed[:index]))
    return score([row[0] for row in gold], found_frames(readers.read("text", texts, model), offsets))


def _frame_number(cell: str) -> int:
    if (scf := tables.whole_number(cell)) not in frames():
        raise ValueError("is not in the inventory, whose numbers run from 1 to 168")
    return scf


def found_frames(batch: Batch, offsets: Sequence[int]) -> list[int | None]:
    """The frame of the verb at each piece's offset."""
    uses = grammar.analyse(batch).uses.join(batch.tokens, ["sentence", "position"])
    uses = uses.select(pl.lit(batch.sentences["part"]).gather("sentence"), "offset", "scf")
    at = {(part, offset): scf for part, offset, scf in uses.rows()}
    return [at.get(place) for place in enumerate(offsets)]


def score(gold: Sequence[int], found: Sequence[int | None]) -> FrameScores:
    inventory, pairs = frames(), list(zip(gold, found, strict=True))

    def percent(count: int) -> float:
        return 100 * count / len(gold)

    def name(scf: int | None) -> str:
        return _NOT_A_VERB if scf is None else f"{scf} {inventory[scf].name}"

    wrong = Counter(pair for pair in pairs if pair[0] != pair[1])
    return FrameScores(
        uses=len(gold),
        coarse=percent(sum(b is not None and inventory[a].coarse == inventory[b].coarse for a, b in pairs)),
        fine=percent(len(gold) - wrong.total()),
        coarse_baseline=percent(max(Counter(inventory[scf].coarse for scf in gold).values())),
        fine_baseline=percent(max(Counter(gold).values())),
        confusions=tuple((name(a), name(b), count) for (a, b), count in wrong.most_common(12)),
    )
