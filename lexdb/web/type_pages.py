"""The pages about types and nouns, and the verbs that take them."""

from collections import defaultdict
from collections.abc import Sequence

from fastapi import APIRouter, Response

import lexdb
from lexdb.base.results import Row
from lexdb.export.tree import tree_of
from lexdb.web.visit import ROWS, Offset, Visit, Visiting, wants_json

router = APIRouter()


def _children(types: Sequence[lexdb.SemanticType]) -> dict[int | None, list[lexdb.SemanticType]]:
    children = defaultdict(list)
    for own in sorted(types, key=lambda own: (-own.total, own.name)):
        children[own.parent].append(own)
    return children


@router.get("/search")
def search(
    visit: Visiting,
    q: str = "",
    type: str = "",
    frame: str = "",
    slot: str = "",
    exact: bool = False,
    offset: Offset = 0,
) -> Response:
    lexicon, wanted = visit.lexicon, {"noun": q, "type": type, "frame": frame, "slot": slot}
    given = {name: value if value.strip() else None for name, value in wanted.items()}
    found: lexdb.Page[lexdb.Match] = lexdb.Page()
    if asked := any(given[name] for name in ("noun", "type", "frame")):
        found = lexicon.search(**given, exact=exact, offset=offset, limit=ROWS)
    noun = lexicon.noun(q, exact=exact) if given["noun"] else None
    own_types = lexicon.types_of(noun["head"]) if noun else []
    return visit.page(
        "search",
        {"matches": found, "total": found.total},
        wanted=wanted,
        asked=asked,
        noun=noun,
        written=noun and lexicon.noun(q.strip(), exact=True),
        type=lexicon.semantic_type(type) if given["type"] else None,
        own_types=own_types,
        types=lexicon.types() if own_types else (),
        size=ROWS,
    )


@router.get("/types")
def types(visit: Visiting) -> Response:
    found = visit.lexicon.types()
    tree = visit.lexicon.dendrogram() if wants_json(visit.request) else None
    return visit.page("types", {"types": found, "tree": tree}, children=_children(found))


@router.get("/dendrogram")
def dendrogram(visit: Visiting) -> Response:
    nodes, types = visit.lexicon.dendrogram(), {own.type_id: own for own in visit.lexicon.types()}
    return visit.page("dendrogram", {"tree": nodes}, root=tree_of(nodes) if nodes else None, types=types)


def _type_page(visit: Visit, own: lexdb.SemanticType, data: Row) -> Response:
    types, path = {other.type_id: other for other in visit.lexicon.types()}, [own]
    while (parent := path[0].parent) is not None:
        path.insert(0, types[parent])
    below = _children(list(types.values()))[own.type_id]
    return visit.page("type", {"type": own} | data, above=path[:-1], below=below, types=types.values(), size=ROWS)


@router.get("/type")
def semantic_type(visit: Visiting, q: str, offset: Offset = 0) -> Response:
    own = visit.lexicon.semantic_type(q)
    matches = visit.lexicon.search(type=own.type_id, offset=offset, limit=ROWS)
    return _type_page(visit, own, {"matches": matches, "total": matches.total})


@router.get("/type-words")
def type_words(visit: Visiting, q: str, offset: Offset = 0) -> Response:
    own = visit.lexicon.semantic_type(q)
    words = visit.lexicon.type_words(own.type_id, offset=offset, limit=ROWS)
    return _type_page(visit, own, {"words": words, "total": words.total})
