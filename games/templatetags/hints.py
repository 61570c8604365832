"""A hint in a child's words: about twelve to a rung, and "numbers" for dice and tiles alike."""

from django import template
from django.utils.html import escape, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext_lazy as _

from games.arithmetic.guide import Clue, Idea
from games.templatetags.arithmetic import in_class_signs

register = template.Library()

WORDS = {
    Idea.LEADS_ON: _("Good start!"),
    Idea.NEEDS_BRACKETS: _("Good start! It will need brackets."),
    Idea.NOT_NEEDED: _("You do not need your steps."),
    Idea.DEAD_END: _("This will not make %(code)s. Tap ↶ to go back."),
    Idea.DETOUR: _("There is a shorter way. Tap ↶ to go back."),
    Idea.OTHER_LINE: _("Try a different start."),
    Idea.OTHER_STEP: _("Try a different step."),
    Idea.GOOD_STEP: _("You chose a good step. Now work it out."),
    Idea.DONE: _("You have found a way."),
    Idea.USE_BOTH: _("Use both numbers, and work it out."),
    Idea.LOOK_FIRST: _("Always look first. You already have %(have)s!"),
    Idea.MORE: _("%(code)s is more than %(have)s. Which signs make more?"),
    Idea.LESS: _("%(code)s is less than %(have)s. Which signs make less?"),
    Idea.HOW_MANY_MORE: _("Pick a number. How many more to make %(code)s?"),
    Idea.APART: _("Look for two numbers that are %(code)s apart."),
    Idea.TIMES_TABLE: _("Work backwards. Which times tables have %(code)s in them?"),
    Idea.TIMES_AS_BIG: _("Work backwards. Which number is %(code)s times as big as another?"),
    Idea.NEAR_BELOW: _("Get near first. Make a bit less than %(code)s, then fix it."),
    Idea.NEAR_ABOVE: _("Get near first. Make a bit more than %(code)s, then fix it."),
    Idea.SMALL_GAP: _("%(have)s is near %(code)s. How big is the gap? Make that number."),
    # Translators: "Work backwards. 18 is 3 × 6. Can you make 3?"
    Idea.BACKWARDS: _("Work backwards. %(code)s is %(written)s. Can you make %(make)s?"),
    Idea.BACKWARDS_BOTH: _("Work backwards. %(code)s is %(written)s. Can you make both numbers?"),
    # Translators: "Use up spare numbers. 24 × 1 is still 24."
    Idea.USE_UP: _("Use up spare numbers. %(written)s is still %(code)s."),
    Idea.WHAT_IS_MISSING: _("Work out what you have. What is missing to make %(code)s?"),
    Idea.GO_BELOW_ZERO: _("Make a number below 0. It must be %(code)s away from another number."),
    Idea.MAKE_A_FRACTION: _("Make a fraction. It must fit %(code)s times into another number."),
    Idea.ODD_OR_EVEN: _("%(code)s is odd. Even numbers alone will not make it."),
    Idea.BIGGEST: _("What is the biggest number you can make? Is it enough?"),
    Idea.IN_PAIRS: _("Take two numbers at a time. What can they make?"),
    # Translators: "make" is up to three numbers, such as "3, 12, 24".
    Idea.KEEP_FOR_LAST: _("Keep %(have)s for last. Can the rest make any of these? %(make)s"),
    Idea.TRY_STEP: _("Try %(written)s. How near is that to %(code)s?"),
    Idea.USE: _("Use these: %(have)s"),
    Idea.ONE_OF_TWO: _("One of the two numbers is %(have)s."),
    # Translators: "have" is one number or two.
    Idea.START_WITH: _("Start with: %(have)s"),
    Idea.NEXT_NUMBER: _("The next number is %(have)s."),
    Idea.STEP: _("Next step: %(written)s"),
    Idea.LINE_GOES_ON: _("Go on like this: %(written)s"),
    Idea.WAY: _("Here is a way. Enter it yourself: %(written)s"),
    Idea.NO_WAY: _("We can’t find a way to make %(code)s."),
    Idea.TOO_SMALL: _("There is no way. Even the biggest you can make is too small."),
    Idea.ALL_EVEN: _("There is no way. All your numbers are even, and %(code)s is odd."),
}


@register.filter
def in_words(clue: Clue, code: int) -> SafeString:
    written = map(in_class_signs, clue.written)
    parts = {
        "code": code,
        "have": format_html_join("\N{NBSP}", '<span class="chip">{}</span>', zip(clue.have)),
        "make": format_html_join(", ", "<strong>{}</strong>", zip(clue.make)),
        "written": format_html_join(" ", "<strong>{}</strong>", zip(written)),
    }
    return mark_safe(escape(WORDS[clue.idea]) % parts)
