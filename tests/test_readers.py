import fuzz
import pytest
from hypothesis import given
from hypothesis import strategies as st

SPLICES = st.lists(
    st.tuples(st.integers(0, 80), st.integers(0, 3), st.binary(max_size=3)), max_size=4
)


@pytest.mark.parametrize("target", fuzz.SEEDS)
@given(st.integers(0, 5), SPLICES)
def test_a_mangled_file_gives_an_answer_or_an_input_error(target, tmp_path, choice, splices):
    data = fuzz.SEEDS[target][choice % len(fuzz.SEEDS[target])]
    for place, removed, added in splices:
        data = data[:place] + added + data[place + removed :]
    fuzz.try_input(target, data, tmp_path)
