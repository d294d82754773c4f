"""The text of a request, read as its content type says."""

import json
from email.message import EmailMessage

from fastapi import HTTPException, Request
from starlette.datastructures import UploadFile

LONGEST_TEXT = 20_000  # characters
_LONGEST_BODY = 12 * LONGEST_TEXT + 1000  # bytes, were every character four bytes and each of those escaped
_TOO_LONG = f"The box takes {LONGEST_TEXT:,} characters. For more, run lexdb type-text on a file."
_WAYS = "Send text/plain, or give `text` in a form or a JSON object."


async def posted_text(request: Request) -> str:
    header, body = EmailMessage(), b""
    header["content-type"] = request.headers.get("content-type", "text/plain")
    async for part in request.stream():
        if len(body := body + part) > _LONGEST_BODY:
            raise HTTPException(413, _TOO_LONG)
    try:
        text = await _text_in(request, header, body)
    except (ValueError, LookupError, TypeError, RecursionError):
        text = None
    if not isinstance(text, str):
        raise HTTPException(400, f"The request is sent as {header.get_content_type()}, but holds no such text. {_WAYS}")
    if len(text) > LONGEST_TEXT:
        raise HTTPException(413, _TOO_LONG)
    return text


async def _text_in(request: Request, header: EmailMessage, body: bytes) -> object:
    async def again() -> dict[str, object]:
        return {"type": "http.request", "body": body}

    match header.get_content_type():
        case "text/plain":
            return body.decode(header.get_content_charset("utf-8")).removeprefix("\ufeff")
        case "application/json":
            return json.loads(body)["text"]
        case "application/x-www-form-urlencoded" | "multipart/form-data":
            async with Request(request.scope, again).form() as form:
                text = form["text"]
                return (
                    (await text.read()).decode("utf-8-sig")
                    if isinstance(text, UploadFile)
                    else text.replace("\r\n", "\n")
                )
    raise HTTPException(415, f"lexdb does not read {header.get_content_type()}. {_WAYS}")
