"""The forms that correct a lexicon. Each makes one call, and leads to the page that shows its effect."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Request, Response

import lexdb
from lexdb.web.access import FORGED, is_same
from lexdb.web.posted import Posted, Upload, posted_form, saved
from lexdb.web.visit import ROWS, Offset, Visit, Visiting, wants_json

router = APIRouter()


@dataclass(frozen=True)
class Fields:
    values: dict[str, Posted]

    def optional(self, name: str) -> str:
        return value.strip() if isinstance(value := self.values.get(name), str) else ""

    def text(self, name: str) -> str:
        if value := self.optional(name):
            return value
        raise HTTPException(400, f"The form has no {name}. Go back and fill it in.")

    def number(self, name: str) -> int:
        if (value := self.text(name)).isascii() and value.isdigit() and len(value) <= 18:
            return int(value)
        raise HTTPException(400, f"The form's {name} must be a number.")

    @property
    def pattern(self) -> tuple[str, int]:
        return self.text("verb"), self.number("pattern")


async def _fields(request: Request) -> Fields:
    fields = Fields(await posted_form(request))
    if not request.state.scripted and not is_same(fields.optional("proof"), request.app.state.proof):
        raise HTTPException(403, FORGED)
    return fields


Form = Annotated[Fields, Depends(_fields)]


def _done(visit: Visit, edit: lexdb.Edit, path: str, **values: Any) -> Response:
    if wants_json(visit.request):
        return visit.page("edits", {"edit": edit})
    return visit.redirect(path, **{"done": edit.edit} | values)


def _to_type(visit: Visit, edit: lexdb.Edit, type: str, path: str = "/type") -> Response:
    return _done(visit, edit, path, q=visit.lexicon.semantic_type(type).type_id)


@router.get("/edits")
def edits(visit: Visiting, offset: Offset = 0) -> Response:
    found = list(visit.lexicon.edits())[::-1]
    shown = lexdb.Page(found[offset : offset + ROWS], offset, len(found))
    return visit.page("edits", {"edits": shown, "total": shown.total}, size=ROWS)


@router.post("/edits/undo")
def undo(form: Form, visit: Visiting) -> Response:
    return _done(visit, visit.lexicon.undo(form.number("edit")), "/edits", done=None, undone=1)


@router.post("/types/add")
def add_type(form: Form, visit: Visiting) -> Response:
    name, parent = form.text("name"), form.optional("parent") or "Anything"
    return _to_type(visit, visit.lexicon.add_type(name, parent, gloss=form.optional("gloss") or None), name)


@router.post("/types/rename")
def rename_type(form: Form, visit: Visiting) -> Response:
    return _to_type(visit, visit.lexicon.rename_type(form.text("type"), form.text("name")), form.text("name"))


@router.post("/types/merge")
def merge_types(form: Form, visit: Visiting) -> Response:
    return _to_type(visit, visit.lexicon.merge_types(form.text("type"), form.text("into")), form.text("into"))


@router.post("/types/move")
def move_word(form: Form, visit: Visiting) -> Response:
    edit = visit.lexicon.move_word(form.text("word"), form.text("type"))
    return _to_type(visit, edit, form.text("type"), "/type-words")


@router.post("/types/import")
def import_terms(form: Form, visit: Visiting) -> Response:
    if not isinstance(upload := form.values.get("terms"), Upload):
        raise HTTPException(400, "The form has no file of terms. Go back and choose one.")
    with saved(upload) as path:
        edit = visit.lexicon.import_terms(path, parent=form.optional("parent") or None, name=upload.name)
    return _done(visit, edit, "/types")


@router.post("/patterns/gloss")
def gloss_pattern(form: Form, visit: Visiting) -> Response:
    return _done(
        visit, visit.lexicon.gloss_pattern(*form.pattern, form.optional("gloss")), "/verb", q=form.text("verb")
    )


@router.post("/patterns/merge")
def merge_patterns(form: Form, visit: Visiting) -> Response:
    return _done(visit, visit.lexicon.merge_patterns(*form.pattern, form.number("into")), "/verb", q=form.text("verb"))


@router.post("/patterns/move")
def move_pattern(form: Form, visit: Visiting) -> Response:
    sense = form.number("sense") if form.optional("sense") else None
    return _done(visit, visit.lexicon.move_pattern(*form.pattern, sense), "/verb", q=form.text("verb"))


@router.post("/patterns/hide")
def hide_pattern(form: Form, visit: Visiting) -> Response:
    return _done(visit, visit.lexicon.hide_pattern(*form.pattern), "/verb", q=form.text("verb"))


@router.post("/patterns/pin")
def pin_example(form: Form, visit: Visiting) -> Response:
    return _done(visit, visit.lexicon.pin_example(*form.pattern, form.number("use")), "/verb", q=form.text("verb"))
