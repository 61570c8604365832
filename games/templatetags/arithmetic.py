"""Shows arithmetic in the language and notation of the page. Views may import these too."""

from collections.abc import Iterable

from django import template
from django.utils.translation import gettext, gettext_lazy

from classrooms import languages
from games.arithmetic.calculation import Calculation, Operation, Step
from games.arithmetic.messages import Message
from games.arithmetic.printer import Notation, show, show_number, show_step, symbol

register = template.Library()
register.filter("number", show_number)

SPOKEN = {
    Operation.ADD: gettext_lazy("plus"),
    Operation.SUBTRACT: gettext_lazy("minus"),
    Operation.MULTIPLY: gettext_lazy("times"),
    Operation.DIVIDE: gettext_lazy("divided by"),
}


def notation() -> Notation:
    return Notation(languages.notation())


@register.filter
def sign(operation: str) -> str:
    return symbol(Operation(operation), notation())


@register.filter
def signs(operations: Iterable[str]) -> str:
    return " ".join(sign(operation) for operation in Operation if operation in operations)


@register.filter
def in_class_signs(text: str) -> str:
    """For our own text that was written with × and ÷."""
    return str(text).replace("×", sign("*")).replace("÷", sign("/"))


@register.filter
def spoken(operation: str) -> str:
    return str(SPOKEN[Operation(operation)])


@register.filter
def written(calculation: Calculation) -> str:
    return show(calculation, notation())


@register.filter
def equation(step: Step) -> str:
    return show_step(step, notation())


@register.filter
def worded(message: Message) -> str:
    return message.text(gettext, notation())
