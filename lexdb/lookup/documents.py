"""Stored documents: those that meet some conditions, and the text round a verb use."""

from collections.abc import Sequence

from lexdb.base.conditions import Condition
from lexdb.base.errors import NotFoundError, printable
from lexdb.base.results import Excerpt, Page
from lexdb.lookup.scope import Scope


def spans(scope: Scope, where: Sequence[str]) -> str:
    """Their sentences' ids, as a multirange. Of several values for one key, any will do. All else must hold."""
    groups: dict[object, list[Condition]] = {}
    for condition in map(Condition.of, where):
        groups.setdefault(condition if condition.is_range else condition.key, []).append(condition)
    found = []
    for group in groups.values():
        if not (rows := scope.ask("concordance.values", corpus_id=scope.corpus.id, key=group[0].key)):
            raise NotFoundError(
                f"No document has '{printable(group[0].key)}' in its metadata. Each sentence shows what its own has."
            )
        ranges = (row["spans"][1:-1] for row in rows if any(own.holds(row["value"]) for own in group))
        found.append("{" + ",".join(ranges) + "}")
    return scope.ask("concordance.common_spans", spans=found)[0]["spans"]


def excerpt(scope: Scope, use_id: int, offset: int | None, limit: int) -> Excerpt:
    """Without an offset, the page that holds the use."""
    found = scope.ask("concordance.document", corpus_id=scope.corpus.id, use=use_id) if 0 < use_id < 2**63 else []
    if not found:
        raise NotFoundError(f"The corpus '{scope.corpus.name}' has no such sentence. Its file may have been removed.")
    own = found[0]
    offset = own["before"] - own["before"] % max(limit, 1) if offset is None else offset
    rows = scope.ask("concordance.sentences", start=own["id"], stop=own["stop"], offset=offset, limit=limit)
    total = own["before"] + own["after"]
    return Excerpt(own["source"], own["document"], own["metadata"], Page(rows, offset, total, total))
