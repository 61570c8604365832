from django.apps import AppConfig


class PracticeConfig(AppConfig):
    name = "practice"

    def ready(self) -> None:
        # Models cannot be imported any sooner.
        from classrooms.tablets import walked_away
        from practice.play.idling import step_out_everywhere

        walked_away.connect(step_out_everywhere)
