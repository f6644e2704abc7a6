"""Each feature of the language and of the library gives what CPython gives."""

import inspect

import pytest
import snippets
from differential import compare

FUNCTIONS = {
    name: function
    for name, function in vars(snippets).items()
    if inspect.isfunction(function) and function.__module__ == "snippets" and name[0].islower()
}
# Each of these has something that only Python can do, in most of its calls.
LEFT_TO_PYTHON = {}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_snippet(name):
    function = FUNCTIONS[name]
    share = compare(lambda number, _: function(number), [(number, 0) for number in range(-3, 9)])
    assert share > 0 or name in LEFT_TO_PYTHON
