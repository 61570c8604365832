from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from classrooms.edit_form import EditForm
from games.arithmetic.calculation import Operation
from practice.course.choice import TARGETS
from practice.course.missions import MISSIONS, Mission
from practice.fields import choice_of, operations_choice
from practice.models.course import CoursePlan


class PlanForm(EditForm):
    target = choice_of(
        _("Success to aim for"),
        {target: f"{target}%" for target in TARGETS},
        help_text=_("How often a pupil should be right at the first try. Higher means easier."),
    )
    operations = operations_choice(_("Operations to practise"))

    def __init__(
        self, plan: CoursePlan, doors: Mapping[str, str], sent: Mapping[str, Any] | None
    ) -> None:
        super().__init__(sent, initial={"target": plan.target, "operations": list(plan.operations)})
        for key, mission in MISSIONS.items():
            self.fields[f"door-{key}"] = forms.ChoiceField(
                label=gettext(mission.title),
                choices=CoursePlan.Door.choices,
                initial=doors.get(key, ""),
                required=False,
            )

    def door(self, mission: Mission) -> forms.BoundField:
        return self[f"door-{mission.key}"]

    def plan(self) -> dict[str, Any]:
        values = self.merged
        return {
            "doors": {key: door for key in MISSIONS if (door := values[f"door-{key}"])},
            "target": values["target"],
            "operations": frozenset(map(Operation, values["operations"])),
        }
