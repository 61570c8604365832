"""Shortcuts for Django's templates. Pages come out the same, only sooner."""

from collections.abc import Callable
from html import escape
from typing import Any

from django.template import Context
from django.template.base import (
    FilterExpression,
    Node,
    Variable,
    VariableDoesNotExist,
    VariableNode,
    render_value_in_context,
)
from django.template.loaders import cached
from django.template.smartif import TokenBase
from django.templatetags.i18n import TranslateNode
from django.templatetags.static import StaticNode
from django.utils.safestring import SafeString
from django.utils.translation import get_language

Render = Callable[[Context], str]


class Loader(cached.Loader):
    def get_template(self, template_name: str, skip: Any = None) -> Any:
        template: Any = super().get_template(template_name, skip)
        if not hasattr(template, "has_shortcuts"):
            for node in template.nodelist.get_nodes_by_type(VariableNode):
                node.render = _plain_values_first(node)
            for node in template.nodelist.get_nodes_by_type(TranslateNode):
                if _is_fixed_text(node):
                    node.render = _once_a_language(node.render)
            for node in template.nodelist.get_nodes_by_type(StaticNode):
                if isinstance(node.path.var, str) and not (node.path.filters or node.varname):
                    node.render = _once_a_language(node.render)
            for node in template.nodelist.get_nodes_by_type(Node):
                _look_up_directly(node)
                # All that the wrapper adds is for Django's debug page.
                vars(node).setdefault("render_annotated", node.render)
            template.has_shortcuts = True
        return template


def _plain_values_first(node: VariableNode) -> Render:
    """Texts and whole numbers need no time zone or number format looked up."""

    def render(context: Context) -> str:
        value = node.filter_expression.resolve(context)
        if type(value) is int or type(value) is SafeString:
            return str(value)
        if type(value) is str and context.autoescape:
            return escape(value)
        return render_value_in_context(value, context)

    return render


def _look_up_directly(node: Any) -> None:
    """Django finds an attribute, or that a name is missing, only after raising exceptions."""
    waiting = [condition for condition, _ in getattr(node, "conditions_nodelists", ())]
    waiting += [getattr(node, "filter_expression", None)]
    waiting += getattr(node, "extra_context", {}).values()
    while waiting:
        part = waiting.pop()
        if isinstance(part, TokenBase):
            waiting += [part.first, part.second, part.value]
        elif isinstance(part, FilterExpression) and _is_name(part) and not part.var.translate:
            part.var = _Name(part.var.var)


def _is_name(expression: FilterExpression) -> bool:
    variable = expression.var
    return isinstance(variable, Variable) and bool(variable.lookups)


class _Name(Variable):
    """Anything but names in the context and plain attributes is left to Django."""

    __slots__ = ()

    def resolve(self, context: Any) -> Any:
        if self.translate:
            return super().resolve(context)
        name, *attributes = self.lookups or ()
        for layer in reversed(context.dicts):
            if name in layer:
                value = layer[name]
                break
        else:
            if hasattr(context, name):
                return super().resolve(context)
            raise VariableDoesNotExist(name)
        for attribute in attributes:
            if callable(value) or hasattr(type(value), "__getitem__"):
                return super().resolve(context)
            # A missing attribute counts as something to call, which leads to Django too.
            value = getattr(value, attribute, object)
        return super().resolve(context) if callable(value) else value


def _is_fixed_text(node: Any) -> bool:
    text = node.filter_expression
    return text.var.literal and not (text.filters or node.asvar or node.message_context)


def _once_a_language(original: Render) -> Render:
    known: dict[tuple[str | None, bool], str] = {}

    def render(context: Context) -> str:
        key = get_language(), context.autoescape
        if key not in known:
            known[key] = original(context)
        return known[key]

    return render
