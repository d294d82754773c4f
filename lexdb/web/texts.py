"""Typing a text that is pasted or uploaded. Nothing is stored."""

import threading

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool

from lexdb.web.posted import LONGEST_TEXT, Posted, Upload, posted_text, saved
from lexdb.web.visit import Visit, Visiting

_parsing = threading.Lock()

router = APIRouter()


@router.get("/type-text")
def text_box(visit: Visiting) -> Response:
    return visit.page(
        "type_text", {"arguments": [], "events": []}, text="", rest="", passage=None, longest=LONGEST_TEXT
    )


@router.post("/type-text")
async def type_text(visit: Visiting) -> Response:
    return await run_in_threadpool(_typed, visit, await posted_text(visit.request))


def _typed(visit: Visit, posted: Posted) -> Response:
    """A long document is typed a part at a time: the page carries the rest, to post it again."""
    lexicon, model = visit.lexicon, visit.request.app.state.model
    with _parsing:
        if isinstance(posted, Upload):
            with saved(posted) as path:
                posted = "".join(lexicon.extract(path))
        text, rest = _parted(posted)
        passage, events = lexicon.passage(text, model=model), list(lexicon.events(text, model=model))
    data = {"arguments": passage.arguments, "events": events, "characters_left": len(rest)}
    return visit.page("type_text", data, text=text, rest=rest, passage=passage, longest=LONGEST_TEXT)


def _parted(text: str) -> tuple[str, str]:
    """At the last paragraph that fits, or else the last sentence or word."""
    if len(text) <= LONGEST_TEXT:
        return text, ""
    ends = (text.rfind(mark, LONGEST_TEXT // 2, LONGEST_TEXT) for mark in ("\n\n", ". ", " "))
    end = next((place + 1 for place in ends if place > 0), LONGEST_TEXT)
    return text[:end], text[end:].lstrip()
