from django import template

from practice.checks.shortcuts import may_test_out

register = template.Library()
register.filter(may_test_out)
