from django import template

from classrooms.passwords import pictures_of

register = template.Library()
register.filter("pictures", pictures_of)
