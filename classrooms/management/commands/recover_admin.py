from argparse import ArgumentParser
from typing import Any

from classrooms.management.base import PlainCommand, named_teacher
from classrooms.teachers import recover_administrator


class Command(PlainCommand):
    help = "Give an administrator a new password. Any teacher named becomes an administrator."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="?", help="needed if there are several administrators")

    def handle(self, *args: Any, **options: Any) -> None:
        teacher = named_teacher(options["name"], otherwise={"is_admin": True}, option="the name")
        password = recover_administrator(teacher=teacher)
        self.stdout.write(f"Name:     {teacher.name}\nPassword: {password}")
        self.stdout.write("Sign in with it, then choose your own password under your account.")
