"""What the Python API returns."""

from dataclasses import dataclass

from lexdb.errors import Problem


@dataclass(frozen=True)
class IngestSummary:
    files: int
    sentences: int
    tokens: int
    uses: int
    unparsed: int  # sentences that the parser failed on
    skipped: int  # faulty sentences, under `skip_bad`
    repeats: int  # sentences whose text the corpus already had
    seconds: float
    unchanged: tuple[str, ...]  # files whose content was already stored
    problems: tuple[Problem, ...]  # the first thousand skipped sentences
    errors: tuple[str, ...]  # a message for each file that was not stored
