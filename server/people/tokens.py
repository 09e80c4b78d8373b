"""The token by which a device comes back as the same person.

In a cluster it is `SECRET@FIRST_NODE`, and then `@NODE` if its holder has moved on. So any node can
tell who it is, and where their session is.
"""

import hashlib
import secrets


def new_token(node: str | None) -> str:
    secret = secrets.token_urlsafe(16)
    return f"{secret}@{node}" if node else secret


def moved_to(token: str, node: str) -> str:
    identity = _identity(token)
    return identity if node_of(identity) == node else f"{identity}@{node}"


def node_of(token: str) -> str:
    return token.rpartition("@")[2] if "@" in token else ""


def key_of(token: str) -> str:
    """Only this is kept, so neither a stored file nor a lookup's timing gives a token away."""
    return hashlib.sha256(_identity(token).encode(errors="replace")).hexdigest()


def _identity(token: str) -> str:
    return "@".join(token.split("@")[:2])
