"""Thin Prefect tasks: each takes references, calls the library and returns references."""
