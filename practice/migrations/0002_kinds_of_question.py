"""Puzzles, attempts and drills hold any kind of question."""

from typing import Any

from django.db import migrations, models
from django.db.models import OuterRef, Subquery


def rules_go_to_puzzles(apps: Any, schema_editor: Any) -> None:
    runs = apps.get_model("practice", "Run").objects.filter(pk=OuterRef("run"))
    puzzles = apps.get_model("practice", "Puzzle").objects
    puzzles.update(
        operations=Subquery(runs.values("operations")), brackets=Subquery(runs.values("brackets"))
    )
    for kind in ("fewest", "use", "decide"):
        attempts = apps.get_model("practice", "Attempt").objects
        attempts.filter(puzzle__in=puzzles.filter(kind=kind).values("pk")).update(kind=kind)


def recipes_become_parts(apps: Any, schema_editor: Any) -> None:
    """The order of a pool stays, so that a worksheet prints as it did."""
    for drill in apps.get_model("practice", "Drill").objects.iterator(chunk_size=50):
        recipe = drill.parts
        drill.parts = [{"kind": "crack", "numbers": recipe, "share": 1}]
        drill.pool = [[_question(puzzle, recipe) for puzzle in drill.pool]]
        drill.save(update_fields=["parts", "pool"])


def _question(puzzle: dict[str, Any], recipe: dict[str, Any]) -> dict[str, Any]:
    focus, fact = puzzle.pop("focus", None), puzzle.get("fact")
    return puzzle | {
        "operations": recipe["operations"],
        "brackets": recipe.get("brackets", False),
        "must_use": puzzle["must_use"] or "",
        "tiles": bool(fact),
        "fact": fact or "",
        "details": {"focus": focus} if focus else {},
    }


def check_keys_now(apps: Any, schema_editor: Any) -> None:
    """PostgreSQL alters no table while checks on it are pending, as they are during a restore."""
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("practice", "0001_initial")]

    operations = [
        migrations.RenameField("drill", "recipe", "parts"),
        migrations.AlterField("puzzle", "kind", models.CharField(max_length=20)),
        migrations.AddField(
            "puzzle", "operations", models.CharField(blank=True, default="", max_length=4)
        ),
        migrations.AddField("puzzle", "brackets", models.BooleanField(default=False)),
        migrations.AddField(
            "puzzle", "fact", models.CharField(blank=True, default="", max_length=7)
        ),
        migrations.AddField("puzzle", "details", models.JSONField(default=dict)),
        migrations.AddField("puzzle", "helped", models.JSONField(default=list)),
        migrations.AddField("attempt", "kind", models.CharField(default="crack", max_length=20)),
        migrations.AddField("attempt", "helped", models.JSONField(default=list)),
        migrations.RunPython(rules_go_to_puzzles),
        migrations.RunPython(recipes_become_parts),
        migrations.RunPython(check_keys_now),
        migrations.RemoveField("run", "operations"),
        migrations.RemoveField("run", "brackets"),
    ]
