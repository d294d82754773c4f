"""The pages about verbs."""

from collections import defaultdict
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query, Response

import lexdb
from lexdb.base.errors import printable
from lexdb.web.visit import ROWS, Offset, Visiting

_VERBS, _MOST_DIFFERENCES = 120, 10_000

router = APIRouter()


@router.get("/")
def home(visit: Visiting, offset: Offset = 0) -> Response:
    verbs = visit.lexicon.entries(offset=offset, limit=_VERBS) if visit.state else lexdb.Page()
    return visit.page("home", {"verbs": verbs, "total": verbs.total}, size=_VERBS)


@router.get("/find")
def find(visit: Visiting, q: str = "") -> Response:
    """The search box: the word's page as a verb, else as a noun, else as a type."""
    lexicon = visit.lexicon
    if q.strip().startswith("["):
        return visit.redirect("/type", q=lexicon.semantic_type(q).type_id)
    try:
        lexicon.entry(q)
    except lexdb.NotFoundError:
        if lexicon.noun(q)["count"]:
            return visit.redirect("/search", q=q.strip())
        with suppress(lexdb.NotFoundError):
            return visit.redirect("/type", q=lexicon.semantic_type(q).type_id)
        raise
    return visit.redirect("/verb", q=q.strip())


@router.get("/suggest")
def suggest(visit: Visiting, q: str = "") -> dict[str, object]:
    return {"suggestions": visit.lexicon.suggestions(q)}


@router.get("/verb")
def verb(visit: Visiting, q: str) -> Response:
    lexicon = visit.lexicon
    found = lexicon.verb(q)
    return visit.page(
        "verb",
        {"verb": found, "slots": lexicon.slots(q)},
        examples=lexicon.pattern_examples(q),
        noun=lexicon.noun(found.verb),
        others=lexicon.other_readings(q),
    )


@router.get("/pattern")
def pattern(visit: Visiting, verb: str, pattern: int) -> Response:
    lines = visit.lexicon.examples(verb, pattern=pattern, limit=8)
    patterns = visit.lexicon.patterns(verb)
    own = next(own for place, own in enumerate(patterns, 1) if pattern in (place, own.pattern_id))
    return visit.page("pattern", {"pattern": own}, patterns=patterns, lines=lines)


@router.get("/slot")
def slot(visit: Visiting, verb: str, slot: str, offset: Offset = 0) -> Response:
    found = visit.lexicon.fillers(verb, slot, offset=offset, limit=ROWS)
    entry = visit.lexicon.entry(verb)
    return visit.page("slot", {"fillers": found, "total": found.total}, verb=entry["verb"], slot=slot, size=ROWS)


@router.get("/classes")
def classes(visit: Visiting) -> Response:
    found, families = visit.lexicon.classes(), defaultdict(list)
    for own in found:
        families[own.family].append(own)
    return visit.page("classes", {"classes": found}, families=families)


@router.get("/class")
def verb_class(visit: Visiting, verb: str = "", q: int | None = None) -> Response:
    """The class of a verb. Its number, `q`, lasts only until the next build."""
    lexicon = visit.lexicon
    every, wanted = lexicon.classes(), lexicon.class_of(verb) if verb else None
    found = wanted or next((own for own in every if own.class_id == q), None)
    if found is None:
        raise lexdb.NotFoundError("There is no such class. See the list of classes.")
    kin = [own for own in every if found.family is not None and own.family == found.family and own != found]
    return visit.page("class", {"verb_class": found, "members": lexicon.class_members(found.class_id)}, kin=kin)


@router.get("/compare")
def compare(
    visit: Visiting,
    verb: str = "",
    other: str = "",
    other_corpus: str = "",
    limit: Annotated[int, Query(ge=1, le=_MOST_DIFFERENCES)] = 25,
) -> Response:
    lexicon, second = visit.lexicon, printable(other_corpus).strip() and printable(other_corpus)
    found: tuple[lexdb.Difference, ...] = ()
    sides, other = [], other.strip()
    if second and second not in visit.request.state.shared["corpora"]:
        raise lexdb.NotFoundError(f"There is no corpus '{second}'. Choose another to compare with.")
    if verb.strip():
        found = lexicon.compare(verb, other, corpus=second or None, limit=limit)
        for typed, corpus in ((verb, lexicon.corpus), (other or verb, second or lexicon.corpus)):
            sides.append((lexicon.entry(typed, corpus=corpus)["verb"], corpus))
    return visit.page(
        "compare",
        {"differences": found},
        verb=verb,
        other=other,
        other_corpus=second or lexicon.corpus,
        compared=sides,
        limit=limit,
        more=min(4 * limit, _MOST_DIFFERENCES),
    )
