import pytest
from django.db import connection


@pytest.mark.skipif(connection.vendor != "postgresql", reason="Needs PostgreSQL")
def test_jit_compilation_is_off(db):
    with connection.cursor() as cursor:
        cursor.execute("SHOW jit")
        assert cursor.fetchone() == ("off",)
