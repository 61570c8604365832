from classrooms.hashers import Argon2


class Cheap(Argon2):
    """The real algorithm, so that a real server accepts its hashes, at the least cost."""

    memory_cost = 8
    time_cost = 1
