"""What a request holds, read as its content type says."""

import json
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from email.message import EmailMessage
from pathlib import Path

from fastapi import HTTPException, Request
from starlette.datastructures import UploadFile

from lexdb.base.errors import LexdbError, printable

LONGEST_TEXT = 20_000  # characters
LONGEST_BODY = 50 * 10**6  # bytes
_FORMS = "application/x-www-form-urlencoded", "multipart/form-data"
_TOO_LONG = f"The box takes {LONGEST_TEXT:,} characters. Upload a longer text as a document."
_WAYS = "Send text/plain, or give `text` in a form or a JSON object."


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes


Posted = str | Upload


@contextmanager
def saved(upload: Upload) -> Iterator[Path]:
    """As a scratch file with the same ending. An error calls it by the user's name for it."""
    with tempfile.TemporaryDirectory(prefix="lexdb-") as folder:
        ending = re.search(r"(\.[A-Za-z0-9]{1,8}){0,2}$", upload.name[-20:])
        path = Path(folder, "upload" + (ending[0] if ending else ""))
        path.write_bytes(upload.content)
        try:
            yield path
        except LexdbError as error:
            raise LexdbError(str(error).replace(str(path), printable(upload.name))) from error


def _content_type(request: Request) -> EmailMessage:
    header = EmailMessage()
    header["content-type"] = request.headers.get("content-type", "text/plain")
    return header


async def _body(request: Request) -> bytes:
    body = bytearray()
    async for part in request.stream():
        body += part
        if len(body) > LONGEST_BODY:
            raise HTTPException(413, f"A page takes up to {LONGEST_BODY // 10**6} MB. Use the command line for more.")
    return bytes(body)


async def posted_form(request: Request) -> dict[str, Posted]:
    """A file input that was left empty is left out."""
    if (kind := _content_type(request).get_content_type()) not in _FORMS:
        raise HTTPException(415, f"lexdb does not read {kind} here. Send a form.")
    body = await _body(request)

    async def again() -> dict[str, object]:
        return {"type": "http.request", "body": body}

    fields: dict[str, Posted] = {}
    async with Request(request.scope, again).form(max_part_size=LONGEST_BODY) as form:
        for name, value in form.items():
            if not isinstance(value, UploadFile):
                fields[name] = value.replace("\r\n", "\n")
            elif (content := await value.read()) or value.filename:
                fields[name] = Upload(value.filename or "The upload", content)
    return fields


async def posted_text(request: Request) -> Posted:
    """`text`; or from a form a `document`, or the `rest` of one, which may be longer."""
    header = _content_type(request)
    kind, text = header.get_content_type(), None
    try:
        if kind == "text/plain":
            text = (await _body(request)).decode(header.get_content_charset("utf-8")).removeprefix("\ufeff")
        elif kind == "application/json":
            text = json.loads(await _body(request))["text"]
        elif kind in _FORMS:
            form = await posted_form(request)
            if longer := form.get("document") or form.get("rest"):
                return longer
            text = given.content.decode("utf-8-sig") if isinstance(given := form["text"], Upload) else given
        else:
            raise HTTPException(415, f"lexdb does not read {kind}. {_WAYS}")
    except (ValueError, LookupError, TypeError, RecursionError):
        pass
    if not isinstance(text, str):
        raise HTTPException(400, f"The request is sent as {kind}, but holds no such text. {_WAYS}")
    if len(text) > LONGEST_TEXT:
        raise HTTPException(413, _TOO_LONG)
    return text
