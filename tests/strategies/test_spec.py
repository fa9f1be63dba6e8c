import pytest

from wordlab import InputError
from wordlab.strategies.spec import parse_values


@pytest.mark.parametrize("text", ["1-100000", "1-6000,1-6000", "0-99999999999"])
def test_a_sweep_names_its_limit(text):
    with pytest.raises(InputError, match="10,000 values, the limit"):
        parse_values(text)


def test_a_backward_range_is_refused():
    with pytest.raises(InputError, match="Write a range"):
        parse_values("5-0")
