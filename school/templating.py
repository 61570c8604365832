"""Shortcuts for Django's templates. Pages come out the same, only sooner."""

from collections.abc import Callable
from functools import cache
from html import escape
from itertools import groupby
from typing import Any
from uuid import UUID

from django.template import Context, base, defaulttags, loader_tags
from django.template.loaders import cached
from django.template.smartif import TokenBase
from django.templatetags.i18n import TranslateNode
from django.templatetags.static import StaticNode
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from classrooms.addressing import address_of

Render = Callable[[Context], str]
WRITTEN_OUT = (base.TextNode, defaulttags.CommentNode, defaulttags.LoadNode)
# These keep something for as long as their own template is being rendered.
WITH_STATE = (
    defaulttags.CycleNode,
    defaulttags.IfChangedNode,
    loader_tags.BlockNode,
    loader_tags.ExtendsNode,
)
MISSING, FOR_DJANGO = object(), object()


class Loader(cached.Loader):
    def get_template(self, template_name: str, skip: Any = None) -> Any:
        template: Any = super().get_template(template_name, skip)
        if not hasattr(template, "has_shortcuts"):
            _shorten(template.nodelist)
            # A template that extends this one searches it for its blocks, every time.
            template.nodelist.get_nodes_by_type = cache(template.nodelist.get_nodes_by_type)
            template.has_shortcuts = True
        return template

    def generate_hash(self, values: list[str]) -> str:
        return "|".join(values)


def _shorten(nodes: Any) -> None:
    for node in nodes:
        _look_up_directly(node)
        branches = [branch for _, branch in getattr(node, "conditions_nodelists", ())]
        for inner in branches or [getattr(node, name, None) for name in node.child_nodelists]:
            if inner is not None:
                _shorten(inner)
    parts: list[str | Render] = []
    for fixed, group in groupby(nodes, _is_fixed):
        run = list(group)
        parts += [_once(run)] if fixed else map(_shortcut, run)

    def render(context: Context) -> SafeString:
        return SafeString("".join([one if isinstance(one, str) else one(context) for one in parts]))

    nodes.render = render


def _is_fixed(node: Any) -> bool:
    if isinstance(node, TranslateNode):
        text: Any = node.filter_expression
        return bool(text.var.literal) and not (text.filters or node.asvar or node.message_context)
    if isinstance(node, StaticNode):
        return _is_literal(node.path) and not node.varname
    return isinstance(node, WRITTEN_OUT)


def _is_literal(expression: Any) -> bool:
    return isinstance(expression.var, str) and not expression.filters


def _once(nodes: list[Any]) -> str | Render:
    """Nodes that only the language changes."""
    if all(isinstance(node, WRITTEN_OUT) for node in nodes):
        return "".join(getattr(node, "s", "") for node in nodes)
    known: dict[tuple[str | None, bool], str] = {}

    def render(context: Context) -> str:
        key = get_language(), context.autoescape
        if key not in known:
            known[key] = "".join(node.render(context) for node in nodes)
        return known[key]

    return render


def _shortcut(node: Any) -> Render:
    render: Render = node.render
    if isinstance(node, base.VariableNode):
        render = _plain_values_first(node.filter_expression.resolve)
    elif isinstance(node, defaulttags.URLNode) and _is_literal(node.view_name):
        render = render if node.kwargs or node.asvar else _by_ids(node)
    elif isinstance(node, loader_tags.IncludeNode) and _is_literal(node.template):
        render = render if node.isolated_context else _in_place(node)
    # A loop calls this. All that Django's own adds is for its debug page.
    node.render_annotated = render
    return render


def _plain_values_first(resolve: Callable[[Context], Any]) -> Render:
    """Texts, ids and whole numbers need no time zone or number format looked up."""

    def render(context: Context) -> str:
        value = resolve(context)
        if type(value) in (int, SafeString, UUID):
            return str(value)
        if type(value) is str and context.autoescape:
            return escape(value)
        return base.render_value_in_context(value, context)

    return render


def _by_ids(node: Any) -> Render:
    def render(context: Context) -> Any:
        ids = [argument.resolve(context) for argument in node.args]
        if all(type(one) is UUID for one in ids):
            return address_of(node.view_name.var, *ids)
        return node.render(context)

    return render


def _in_place(node: Any) -> Render:
    @cache
    def nodes_in(engine: Any) -> Any:
        nodes = engine.get_template(node.template.var).nodelist
        return None if nodes.get_nodes_by_type(WITH_STATE) else nodes

    def render(context: Any) -> Any:
        if (nodes := nodes_in(context.template.engine)) is None:
            return node.render(context)
        context.dicts.append({key: one.resolve(context) for key, one in node.extra_context.items()})
        try:
            return nodes.render(context)
        finally:
            context.dicts.pop()

    return render


def _look_up_directly(node: Any) -> None:
    """Django finds an attribute, or that a name is missing, only after raising exceptions."""
    waiting = [condition for condition, _ in getattr(node, "conditions_nodelists", ())]
    waiting += [getattr(node, name, None) for name in ("filter_expression", "sequence")]
    waiting += [*getattr(node, "extra_context", {}).values(), *getattr(node, "args", ())]
    while waiting and not isinstance(node, TranslateNode):
        part = waiting.pop()
        if isinstance(part, TokenBase):
            waiting += [part.first, part.second, part.value]
        elif type(part) is base.FilterExpression and _is_name(part.var):
            if part.filters:
                part.var.__class__ = _FilteredName
            else:
                part.__class__ = _Name


def _is_name(variable: Any) -> bool:
    lookups = getattr(variable, "lookups", None)
    return bool(lookups and not variable.translate and not hasattr(Context(), lookups[0]))


def _found(lookups: Any, context: Any) -> Any:
    """Anything but names in the context and plain attributes is left to Django."""
    name = lookups[0]
    for layer in reversed(context.dicts):
        if name in layer:
            value = layer[name]
            break
    else:
        return MISSING
    for attribute in lookups[1:]:
        if value is None:
            return MISSING
        if callable(value) or hasattr(type(value), "__getitem__"):
            return FOR_DJANGO
        value = getattr(value, attribute, FOR_DJANGO)
    return FOR_DJANGO if callable(value) else value


class _Name(base.FilterExpression):
    __slots__ = ()

    def resolve(self: Any, context: Any, ignore_failures: bool = False) -> Any:
        value = _found(self.var.lookups, context)
        if value is MISSING:
            return None if ignore_failures else ""
        return super().resolve(context, ignore_failures) if value is FOR_DJANGO else value


class _FilteredName(base.Variable):
    __slots__ = ()

    def resolve(self, context: Any) -> Any:
        value = _found(self.lookups, context)
        if value is MISSING:
            raise base.VariableDoesNotExist(str(self.var))
        return super().resolve(context) if value is FOR_DJANGO else value
