"""The home directory, which holds the embedded database, secret key and last served address."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

DEFAULT_PORT = 8000


def open_home() -> Path:
    """Return the home directory, creating it if it is missing."""
    home = Path(os.environ.get("LEXEVAL_HOME") or user_data_path("lexeval")).expanduser().resolve()
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    return home


def load_secret_key() -> str:
    """Return the stored secret key, generating it on first use."""
    path = open_home() / "secret-key"
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            store_secret_key(secrets.token_urlsafe(50))
    return path.read_text()


def store_secret_key(key: str) -> None:
    """Atomically write `key` to a file that only its owner can read."""
    temporary_path = open_home() / "secret-key.new"
    temporary_path.touch(mode=0o600)
    temporary_path.write_text(key)
    temporary_path.replace(temporary_path.with_suffix(""))


def load_address() -> str:
    """Return the server's last address, which other commands use in printed links."""
    path = open_home() / "address"
    return path.read_text() if path.exists() else f"http://127.0.0.1:{DEFAULT_PORT}"


def store_address(address: str) -> None:
    if address != load_address():  # A restart must not need free disk space.
        (open_home() / "address").write_text(address)
