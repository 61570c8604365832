from django.contrib.auth.hashers import Argon2PasswordHasher


class Argon2(Argon2PasswordHasher):
    """OWASP's parameters. Django's own take 100 MB a sign-in, too much for a school server."""

    memory_cost = 19456
    time_cost = 2
    parallelism = 1
