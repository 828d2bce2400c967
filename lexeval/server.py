"""Address validation, and supervision of the web server and the workers."""

import ipaddress
import os
import socket
from collections.abc import Callable

import click
import urllib3

from lexeval import home
from lexeval.supervisor import list_workers, supervise_processes
from simplifier.errors import InputError

MAX_WEB_PROCESSES = 4


def prepare_address(host: str, port: int) -> str:
    """Check that `port` is free, store the address and return the IP. Call before Django starts."""
    try:
        family, *_, sockaddr = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        # Granian would share a busy port with another server, so that is checked here.
        socket.create_server((str(sockaddr[0]), port), family=family).close()
    except OSError as error:
        raise InputError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Choose another with --port."
        ) from None
    ip = ipaddress.ip_address(sockaddr[0])
    home.store_address(_format_address(str(ip), port))
    if ip.is_unspecified and not os.environ.get("LEXEVAL_URL"):
        click.echo("To let other machines in, set LEXEVAL_URL to the address they use.", err=True)
    return str(ip)


def serve_site(host: str, port: int, run_workers: int, on_ready: Callable[[], None]) -> None:
    """Run until stopped, calling `on_ready` once. With `run_workers` 0, start no workers at all."""
    processes = min(os.cpu_count() or 1, MAX_WEB_PROCESSES)
    workers = list_workers(run_workers) if run_workers else []
    if workers:
        _reset_embedded_broker()
    ready = False

    def announce_once() -> None:
        nonlocal ready
        if not ready and (ready := is_healthy(_format_address(host, port))):
            on_ready()

    supervise_processes([("web", host, str(port), str(processes)), *workers], announce_once)


def _format_address(host: str, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def is_healthy(address: str) -> bool:
    """Return whether the health check at `address` responds with status 200."""
    try:
        response = urllib3.request(
            "GET", f"{address}/healthz", headers={"Host": "localhost"}, retries=False, timeout=5
        )
    except urllib3.exceptions.HTTPError:
        return False
    return response.status == 200


def _reset_embedded_broker() -> None:
    """Create the broker's tables before workers race to, and purge its delivered messages."""
    from lexeval.celery import app

    if app.conf.broker_url.startswith("sqla+"):
        with app.connection_for_write() as connection:
            for queue in ("runs", "interactive"):
                connection.default_channel.queue_purge(queue)
