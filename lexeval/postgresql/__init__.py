"""Django's PostgreSQL backend, with `QuerySet.iterator()` made safe for transaction pooling."""
