from django.apps import AppConfig
from django.db.backends.signals import connection_created


class SchoolConfig(AppConfig):
    name = "school"

    def ready(self) -> None:
        import school.celery  # noqa: F401  (tasks are sent through this app)
        from school.locks import limit_idle_transactions

        connection_created.connect(limit_idle_transactions)
