"""Shortcuts for Django's templates. Pages come out the same, only sooner."""

from collections.abc import Callable
from html import escape
from typing import Any

from django.template import Context
from django.template.base import VariableNode, render_value_in_context
from django.template.loaders import cached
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
