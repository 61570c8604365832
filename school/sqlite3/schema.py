from typing import Any

from django.db.backends.sqlite3 import schema
from django.db.models import Model


class DatabaseSchemaEditor(schema.DatabaseSchemaEditor):
    def add_field(self, model: type[Model], field: Any) -> None:
        """Django copies the whole table for each new column, only to leave no default behind.

        With millions of attempts that takes most of an upgrade. Our inserts name every column,
        so the default can stay.
        """
        special = field.is_relation or field.unique or field.db_index or field.generated
        default = None if special or field.has_db_default() else self.effective_default(field)
        if default is None or not model._base_manager.exists():
            return super().add_field(model, field)
        definition, _ = self.column_sql(model, field)
        definition = f"{definition} DEFAULT {self.quote_value(default)}"
        if check := field.db_parameters(self.connection)["check"]:
            definition += f" CHECK ({check})"
        table, column = map(self.quote_name, (model._meta.db_table, str(field.column)))
        self.execute(f"ALTER TABLE {table} ADD COLUMN {column} {definition}", None)
        return None
