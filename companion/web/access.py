"""Who may do what: anyone may watch, the code lets a phone play, and a press allows the rest."""

import hashlib
import hmac
import math
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Annotated

from fastapi import Request, Security
from fastapi.security import HTTPBearer
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as AsgiMessage

from companion.core.errors import Malformed
from companion.core.messages import Message, msg
from companion.engine import approvals
from companion.web.context import Context
from companion.web.errors import NeedsCode, NotAllowed, TooMany, refusal

# It only declares the scheme. `Access` reads the header, since any other scheme is a wrong code.
JOIN_CODE = HTTPBearer(
    scheme_name="joinCode",
    description="The box's join code. Loopback needs none.",
    auto_error=False,
)
_FREE_TRIES = 5
_FIRST_WAIT_S, _LONGEST_WAIT_S = 5, 300
_FORGIVEN_AFTER_S = 3600
_MAX_GUESSERS = 1024
_HEADERS = [
    (b"cache-control", b"no-cache"),
    (b"x-content-type-options", b"nosniff"),
    (b"cross-origin-resource-policy", b"same-origin"),
]


@lru_cache(maxsize=256)
def _ip(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_loopback(text: str) -> bool:
    address = _ip(text)
    return address is not None and address.is_loopback


class OwnOriginOnly:
    """Keeps other web sites from using a browser at the table to reach the box."""

    def __init__(self, app: ASGIApp, context: Context) -> None:
        self._app, self._context = app, context

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: AsgiMessage) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS]
            await send(message)

        problem = self._problem(scope) if scope["type"] == "http" else None
        app = refusal(NotAllowed(problem), scope) if problem else self._app
        await app(scope, receive, send_with_headers)

    def _problem(self, scope: Scope) -> Message | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        name, _, port = host.rpartition(":")
        if not self._is_this_box((name if port.isdecimal() else host).strip("[]."), scope):
            return msg("That is not this box's address. Add the name to web.names in the settings.")
        own = (f"http://{host}", f"https://{host}")
        if any(origin.lower() not in own for origin in headers.getlist("origin")):
            return msg("Another web site may not use the box.")
        return None

    def _is_this_box(self, name: str, scope: Scope) -> bool:
        network, reached_at = self._context.join_info.network, (scope.get("server") or [""])[0]
        if address := _ip(name):
            known = (reached_at, *network.addresses, *self._context.other_names)
            return address.is_loopback or address.is_unspecified or address in map(_ip, known)
        local = network.local_name.lower()
        return name in (
            "localhost",
            local,
            local.removesuffix(".local"),
            *self._context.other_names,
        )


@dataclass(frozen=True)
class Visitor:
    address: str
    local: bool  # on this machine, and not passing on somebody else's request
    code: str | None  # the right one, at the time of the request
    phone: str | None  # a digest of the key that a phone made up for itself

    @property
    def who(self) -> str:
        return f"{self.address} {self.phone}"


class Access:
    """Routes name `anyone` or `player` with `Depends`. Being async, they take no thread."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._wrong: dict[str, tuple[int, float]] = {}  # how many codes, and when the last came

    async def anyone(self, request: Request) -> Visitor:
        """A code is not needed, but one that is given must be right."""
        headers, address = request.headers, request.client.host if request.client else ""
        forwarded = headers.getlist("x-forwarded-for") or headers.getlist("forwarded")
        local = _is_loopback(address) and not forwarded
        if _is_loopback(address) and forwarded:  # a proxy on this machine adds the last entry
            address = forwarded[-1].rpartition(",")[2].strip()[:100]
        code = None
        if not local and "authorization" in headers:
            code = self._check_code(address, headers["authorization"])
        key = headers.get("x-phone")
        if key is not None and len(key) < 16:
            raise Malformed(msg("X-Phone must be at least 16 random characters."))
        return Visitor(address, local, code, key and hashlib.sha256(key.encode()).hexdigest()[:32])

    async def player(
        self, request: Request, _scheme: Annotated[object, Security(JOIN_CODE)] = None
    ) -> Visitor:
        visitor = await self.anyone(request)
        if not self.has_joined(visitor):
            raise NeedsCode(msg("That needs the join code. The box shows it under Join by phone."))
        return visitor

    def has_joined(self, visitor: Visitor) -> bool:
        return visitor.local or visitor.code == self._context.join_info.code

    def require_press(self, visitor: Visitor, what: Message, subject: str = "") -> None:
        """Raises unless a press on the box has allowed it. For the engine's thread."""
        if not visitor.local:
            self._context.engine.approvals.require(approvals.Request(visitor.who, what, subject))

    async def check_press(self, visitor: Visitor, what: Message, subject: str = "") -> None:
        """`require_press`, for a route."""
        await self._context.on_engine(lambda: self.require_press(visitor, what, subject))

    def _check_code(self, address: str, header: str) -> str:
        now, code = self._context.engine.loop.now(), self._context.join_info.code
        count, last = self._wrong.get(address, (0, now))
        if now - last > _FORGIVEN_AFTER_S:
            count = 0
        if count >= _FREE_TRIES:
            # The right code waits too, or the answer would still tell right from wrong.
            pause_s = min(_LONGEST_WAIT_S, _FIRST_WAIT_S * 2 ** min(count - _FREE_TRIES, 10))
            if (wait_s := math.ceil(last + pause_s - now)) > 0:
                text = msg("Too many wrong codes. Try again in {seconds} s.", seconds=wait_s)
                raise TooMany(text, wait_s)
        scheme, _, given = header.strip().partition(" ")
        self._wrong.pop(address, None)
        if scheme.lower() == "bearer" and hmac.compare_digest(
            given.replace(" ", "").encode(), code.encode()
        ):
            return code
        self._wrong[address] = count + 1, now
        if len(self._wrong) > _MAX_GUESSERS:
            del self._wrong[next(iter(self._wrong))]
        raise NeedsCode(msg("That is not the box's join code."))
