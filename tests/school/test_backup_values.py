"""The short cuts of a restore give what Django's fields would."""

from datetime import UTC

import pytest
from django.db import connection, models
from hypothesis import given
from hypothesis import strategies as st

from school.backups import schema, values

TIMES = st.datetimes(timezones=st.just(UTC)) | st.just("2027-01-02T03:04:05+02:00")


@pytest.mark.parametrize(
    ("field", "strategy"), [(models.DateTimeField(), TIMES), (models.UUIDField(), st.uuids())]
)
@given(data=st.data())
def test_times_and_ids_are_stored_as_django_stores_them(field, strategy, data):
    value = data.draw(strategy)
    read, nothing = values.reader(field)([schema.plain(value), None])
    expected = field.get_db_prep_save(field.to_python(value), connection)
    assert (read if connection.vendor == "sqlite" else field.to_python(read)) == expected
    assert nothing is None
