"""The values of `Annotator.identity`, which map a link, Prolific id or browser to its annotator."""

import hashlib

from django.utils.crypto import salted_hmac

ERASED_PREFIX = "erased-"
IDENTITY_LENGTH = 64


def compute_identity(*parts: object) -> str:
    """Return the digest of `parts` that identifies an annotator whose data is stored.

    It is unkeyed, so that a change of `SECRET_KEY` locks nobody out. That reveals nothing: tokens
    and cookies are random, and a Prolific id is stored in the same row.
    """
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def compute_erased_identity(identity: str) -> str:
    """Return an HMAC of `identity`, so that testing a Prolific id against it needs `SECRET_KEY`."""
    if identity.startswith(ERASED_PREFIX):
        return identity
    digest = salted_hmac("lexeval.erased-identity", identity, algorithm="sha256").hexdigest()
    return (ERASED_PREFIX + digest)[:IDENTITY_LENGTH]
