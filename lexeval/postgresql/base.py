"""The `ENGINE` for PostgreSQL.

Outside a transaction, Django's `iterator()` keeps a server-side cursor open across transactions.
PgBouncer in transaction mode gives each of those to any server connection, so the cursor is lost.
`DISABLE_SERVER_SIDE_CURSORS` would load whole results into memory. This backend reads the cursor
within one transaction into a temporary file, and iterates over the file.
"""

import pickle
from collections.abc import Iterator
from tempfile import SpooledTemporaryFile
from typing import Any

from django.db import transaction
from django.db.backends.postgresql import base, compiler, operations
from psycopg2.extensions import TRANSACTION_STATUS_IDLE

MAX_MEMORY_BYTES = 4 * 2**20


class SpoolingCompiler(compiler.SQLCompiler):
    def execute_sql(self, *args: Any, **options: Any) -> Any:
        if options.get("chunked_fetch") and not self._is_in_transaction():
            return self._spool_chunks(*args, **options)
        return super().execute_sql(*args, **options)

    def _is_in_transaction(self) -> bool:
        """Also true after a raw `BEGIN`, which Django does not track."""
        self.connection.ensure_connection()
        status = self.connection.connection.info.transaction_status
        return self.connection.in_atomic_block or status != TRANSACTION_STATUS_IDLE

    def _spool_chunks(self, *args: Any, **options: Any) -> Iterator[list[tuple[Any, ...]]]:
        """Run the query now, since callers read the compiler's columns before the first row."""
        file = SpooledTemporaryFile(MAX_MEMORY_BYTES)  # noqa: SIM115 (closed by _read_chunks)
        with transaction.atomic(self.using):
            for chunk in super().execute_sql(*args, **options):
                pickler = pickle.Pickler(file)
                pickler.dispatch_table = {memoryview: lambda view: (bytes, (bytes(view),))}
                pickler.dump(chunk)
        return _read_chunks(file)


def _read_chunks(file: "SpooledTemporaryFile[bytes]") -> Iterator[list[tuple[Any, ...]]]:
    with file:
        size = file.tell()
        file.seek(0)
        while file.tell() < size:
            yield pickle.load(file)


class DatabaseOperations(operations.DatabaseOperations):
    def compiler(self, compiler_name: str) -> Any:
        is_select = compiler_name == "SQLCompiler"
        return SpoolingCompiler if is_select else super().compiler(compiler_name)


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = DatabaseOperations

    def init_connection_state(self) -> None:
        """Turn off JIT compilation, which costs the seat queries far more than it saves.

        Their estimated cost passes `jit_above_cost` on large tables. The startup parameter
        `options` is not used, because PgBouncer refuses it.
        """
        super().init_connection_state()
        with self.connection.cursor() as cursor:
            cursor.execute("SET jit = off")
