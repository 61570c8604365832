from typing import Any

from django.core.management.base import CommandParser

from games.arithmetic.difficulty import difficulty
from games.arithmetic.printer import show, show_step
from games.arithmetic.solver import solve
from games.management.commands import _fields as fields
from games.management.commands._questions import Answer, Question, QuestionCommand, argument


class Command(QuestionCommand):
    help = "Find the simplest way to crack a code with the fewest dice."
    keys = ("dice", "code", "operations", "all_dice", "fractions")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "dice", nargs="*", type=argument, help="up to six numbers from 1 to 100"
        )
        super().add_arguments(parser)
        parser.add_argument("--all-dice", action="store_true", help="use every die")
        parser.add_argument(
            "--fractions", action="store_true", help="allow fractional and negative steps"
        )

    def answer(self, question: Question) -> Answer:
        dice, code = fields.dice(question), fields.code(question)
        options: dict[str, Any] = {
            "operations": fields.operations(question),
            "all_dice": fields.flag(question, "all_dice"),
            "fractions": fields.flag(question, "fractions"),
        }
        solution = solve(dice, code, **options)
        if solution is None:
            return {"solvable": False, "fewest_dice": None, "solution": None, "difficulty": None}
        estimate = difficulty(dice, code, **options)
        assert estimate is not None
        return {
            "solvable": True,
            "fewest_dice": len(solution.dice),
            "solution": show(solution.calculation),
            "steps": [show_step(step) for step in solution.steps],
            "difficulty": round(estimate, 3),
        }

    def describe(self, question: Question, answer: Answer) -> str:
        if not answer["solvable"]:
            return "No way." if question["fractions"] else "No way with whole numbers."
        if not answer["steps"]:
            return f"A die shows the code: {answer['solution']}"
        heading = (
            f"{answer['solution']} = {fields.code(question)}, with {answer['fewest_dice']} dice"
        )
        steps = answer["steps"] if len(answer["steps"]) > 1 else []
        return "\n  ".join([heading, *steps])
