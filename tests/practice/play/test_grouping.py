from hypothesis import given
from hypothesis import strategies as st

from practice.play.grouping import split


@given(st.lists(st.integers(1, 4), min_size=1, max_size=20), st.integers(2, 4))
def test_everyone_sits_once_beside_their_partners(counts, size):
    tablets = [[(tablet, n) for n in range(count)] for tablet, count in enumerate(counts)]
    tables = split(tablets, size)
    assert sorted(sum(tables, [])) == sum(tablets, [])  # noqa: RUF017
    assert all(1 <= len(table) <= 4 for table in tables)
    for tablet in tablets:
        assert any(set(tablet) <= set(table) for table in tables)
    if any(len(table) == 1 for table in tables):
        assert sorted(counts) == [1] + [4] * (len(counts) - 1)


def test_an_odd_pupil_joins_the_nearest_table():
    assert split([[n] for n in range(5)], 2) == [[0, 1], [2, 3, 4]]


def test_five_at_tables_of_four_make_three_and_two():
    assert sorted(map(len, split([[n] for n in range(5)], 4))) == [2, 3]
