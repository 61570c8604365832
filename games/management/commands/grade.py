from django.core.management.base import CommandError, CommandParser

from games.arithmetic.calculation import in_order
from games.arithmetic.checker import check
from games.management.commands import _fields as fields
from games.management.commands._questions import (
    Answer,
    Question,
    QuestionCommand,
    argument,
)


class Command(QuestionCommand):
    help = "Check a calculation, just as the site does."
    keys = ("answer", "dice", "code", "operations")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("answer", nargs="?", type=argument, help='such as "(7-4)*6"')
        parser.add_argument("--dice", nargs="+", type=argument, help="the roll")
        super().add_arguments(parser)

    def answer(self, question: Question) -> Answer:
        text = question.get("answer")
        if not isinstance(text, str):
            raise CommandError('Give the answer as text, such as "(7-4)*6".')
        verdict = check(
            text,
            fields.dice(question),
            fields.code(question),
            operations=fields.operations(question),
        )
        return {
            "correct": verdict.correct,
            "problem": verdict.problem,
            "message": " ".join(part.text() for part in (verdict.message, verdict.advice) if part),
            "dice_used": verdict.dice_used,
            "operations": in_order(verdict.operations),
        }

    def describe(self, question: Question, answer: Answer) -> str:
        if not answer["correct"]:
            return f"Wrong ({answer['problem']}). {answer['message']}"
        return (
            f"Correct. {answer['message']}\n"
            f"Dice used: {answer['dice_used']}\n"
            f"Operations that did work: {' '.join(answer['operations']) or 'none'}"
        )
