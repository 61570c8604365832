from django.db import OperationalError


def database_gone(connection, error=None):
    """Inside this, every query fails."""

    def fail(*_):
        raise error or OperationalError("database or disk is full")

    return connection.execute_wrapper(fail)
