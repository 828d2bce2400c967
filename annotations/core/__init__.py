"""Bulk writes, read snapshots and stored files, for every app."""
