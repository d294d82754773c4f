"""Only whoever started the server, or was given its token, may use it.

A browser sends its cookie with a form that another site's page posts, if that site is also on this machine. So a post
must come from these pages, and a correction must also carry a proof that only they hold.
"""

import hmac
import secrets
from collections.abc import Awaitable, Callable

from fastapi import HTTPException, Request, Response

Respond = Callable[[Request], Awaitable[Response]]
_REFUSAL = "Open the link that lexdb serve printed, or send its token in the header 'Authorization: Bearer TOKEN'."
FORGED = (
    "The form did not come from these pages, or is from before the server restarted. Reload its page and try again."
)


def proof_of(token: str) -> str:
    return hmac.new(token.encode(), b"lexdb forms", "sha256").hexdigest()


def is_same(given: str | None, secret: str) -> bool:
    return secrets.compare_digest((given or "").encode(errors="replace"), secret.encode())


def guard(
    token: str, failure: Callable[[Request, Exception], Response]
) -> Callable[[Request, Respond], Awaitable[Response]]:
    """The token comes in the address, in a header, or in the cookie that the first of those sets."""

    async def checked(request: Request, respond: Respond) -> Response:
        cookie = f"lexdb-{request.url.port}"  # browsers share a host's cookies between its ports
        linked = is_same(request.query_params.get("token"), token)
        request.state.scripted = is_same(request.headers.get("authorization", "").rpartition(" ")[2], token)
        if not (linked or request.state.scripted or is_same(request.cookies.get(cookie), token)):
            return failure(request, HTTPException(403, _REFUSAL))
        own = f"{request.url.scheme}://{request.url.netloc}"
        if request.method == "POST" and not request.state.scripted and request.headers.get("origin", own) != own:
            return failure(request, HTTPException(403, FORGED))
        response = await respond(request)
        if linked:
            response.set_cookie(cookie, token, httponly=True, samesite="strict")
        return response

    return checked
