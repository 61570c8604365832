from django.apps import AppConfig


class SchoolConfig(AppConfig):
    name = "school"

    def ready(self) -> None:
        import school.celery  # noqa: F401  (tasks are sent through this app)
