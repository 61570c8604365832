from tests.practice.homework.conftest import clock

__all__ = ["clock"]
