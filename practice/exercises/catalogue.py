from importlib import import_module
from pkgutil import iter_modules

from practice.exercises import kinds
from practice.exercises.kind import QuestionKind

_found: list[QuestionKind] = [
    kind
    for module in iter_modules(kinds.__path__)
    for kind in import_module(f"{kinds.__name__}.{module.name}").KINDS
]
KINDS = {kind.key: kind for kind in sorted(_found, key=lambda kind: kind.order)}
