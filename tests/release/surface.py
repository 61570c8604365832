"""Lists what the code at hand offers: its commands' arguments and the plain packages' names."""

import ast
import inspect
import pkgutil
from importlib import import_module

from django.core.management import get_commands, load_command_class

PACKAGES = ("games.arithmetic", "games.secret_code", "games.wuerfelhelden")


def _arguments(parser):
    found = {}
    for action in parser._actions:
        place = sum(not known.startswith("-") for known in found) + 1
        for flag in action.option_strings or [f"argument {place}"]:
            found[flag] = {
                "takes": str(action.nargs),
                "required": action.required,
                "choices": sorted(map(str, action.choices or [])),
            }
    return found


def commands():
    return {
        name: _arguments(load_command_class(app, name).create_parser("secretcode", name))
        for name, app in sorted(get_commands().items())
        if not app.startswith("django")
    }


def parameters(thing):
    """As in ["dice", "*", "operations="], where = marks a default. None if it takes no call."""
    if not callable(thing) or type(thing).__module__ in ("types", "typing"):
        return None
    try:
        signature = inspect.signature(thing)
    except ValueError:
        return None
    listed = []
    for one in signature.parameters.values():
        if one.kind is one.KEYWORD_ONLY and not any(name[0] == "*" for name in listed):
            listed.append("*")
        stars = {one.VAR_POSITIONAL: "*", one.VAR_KEYWORD: "**"}.get(one.kind, "")
        listed.append(stars + one.name + "=" * (one.default is not one.empty))
    return listed


def look_up(name):
    """Takes "module:Class.member". A dataclass's field counts, though it may have no value."""
    owner, _, last = name.rpartition(".")
    fields = (
        getattr(pkgutil.resolve_name(owner), "__dataclass_fields__", {}) if ":" in owner else {}
    )
    return fields.get(last) or pkgutil.resolve_name(name)


def _defined(body, prefix):
    for node in body:
        targets = getattr(node, "targets", [getattr(node, "target", None)])
        names = [getattr(node, "name", ""), *(getattr(target, "id", "") for target in targets)]
        for name in names:
            if name and not name.startswith("_"):
                yield prefix + name
                if isinstance(node, ast.ClassDef):
                    yield from _defined(node.body, f"{prefix}{name}.")


def names():
    found = {}
    for package in map(import_module, PACKAGES):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            source = ast.parse(inspect.getsource(import_module(module.name)))
            for name in _defined(source.body, f"{module.name}:"):
                thing = look_up(name)
                # An enum is called with a value; its signature differs between Pythons.
                found[name] = None if hasattr(thing, "__members__") else parameters(thing)
    return found
