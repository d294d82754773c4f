"""Only whoever started the server, or was given its token, may use it."""

import secrets
from collections.abc import Awaitable, Callable

from fastapi import HTTPException, Request, Response

Respond = Callable[[Request], Awaitable[Response]]
_REFUSAL = "Open the link that lexdb serve printed, or send its token in the header 'Authorization: Bearer TOKEN'."


def guard(
    token: str, failure: Callable[[Request, Exception], Response]
) -> Callable[[Request, Respond], Awaitable[Response]]:
    """The token comes in the address, in a header, or in the cookie that the first of those sets."""

    def is_token(given: str | None) -> bool:
        return secrets.compare_digest((given or "").encode(), token.encode())

    async def checked(request: Request, respond: Respond) -> Response:
        cookie = f"lexdb-{request.url.port}"  # browsers share a host's cookies between its ports
        linked = is_token(request.query_params.get("token"))
        header = request.headers.get("authorization", "").rpartition(" ")[2]
        if not (linked or is_token(header) or is_token(request.cookies.get(cookie))):
            return failure(request, HTTPException(403, _REFUSAL))
        response = await respond(request)
        if linked:
            response.set_cookie(cookie, token, httponly=True, samesite="strict")
        return response

    return checked
