from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection


def at_once(jobs):
    """Starts the jobs together, each on a database connection of its own."""
    start = Barrier(len(jobs))

    def run(job):
        start.wait()
        try:
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as threads:
        return list(threads.map(run, jobs))
