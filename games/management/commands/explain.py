from django.core.management.base import CommandError, CommandParser

from games.arithmetic.calculation import Step
from games.arithmetic.facts import Fact
from games.arithmetic.printer import Notation, symbol
from games.management.commands import _fields as fields
from games.management.commands._questions import Answer, Question, QuestionCommand, argument
from games.working_out.choosing import way_for
from games.working_out.mistakes import mistake_in


class Command(QuestionCommand):
    help = "Show the help with working out that the site gives for a calculation."
    keys = ("calculation", "answer", "known")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("calculation", nargs="?", type=argument, help='such as "7*8"')
        parser.add_argument("--answer", type=argument, help="what the pupil said")
        parser.add_argument(
            "--known", nargs="+", type=argument, help='facts that the pupil knows, such as "7*7"'
        )
        super().add_arguments(parser)

    def answer(self, question: Question) -> Answer:
        fact, said = fields.calculation(question), fields.said(question)
        way = way_for(fact, fields.known(question))
        if (result := fact.result) is None:
            raise CommandError("Nothing can be divided by 0.")
        slip = None if said is None else Step(fact.left, fact.operation, fact.right, said)
        return {
            "result": result if isinstance(result, int) else str(result),
            "mistake": slip and mistake_in(slip),
            "picture": way.picture and way.picture.shape,
            "steps": [
                {
                    "calculation": _shown(task.fact),
                    "result": task.result,
                    "words": task.words.text(),
                }
                for task in way.tasks
            ],
            "way": way.strategy,
            "message": way.obstacle and way.obstacle.text(),
        }

    def describe(self, question: Question, answer: Answer) -> str:
        lines = [f"{_shown(fields.calculation(question))} = {answer['result']}"]
        if answer["mistake"]:
            lines.append(f"Mistake: {answer['mistake']}")
        lines.append(answer["message"] or f"Way: {answer['way']}. Picture: {answer['picture']}.")
        for step in answer["steps"]:
            lines.append(
                f"  {step['calculation']} = {step['result']}".ljust(21) + " " + step["words"]
            )
        return "\n".join(lines)


def _shown(fact: Fact) -> str:
    return f"{fact.left} {symbol(fact.operation, Notation.CROSS)} {fact.right}"
