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
# fmt: off
LEFT_TO_PYTHON = {
    "class_as_a_linked_structure", "class_attributes_are_shadowed", "class_operator_methods",
    "class_with_length_and_indexing", "class_with_slots", "copy_shallow_and_deep",
    "dataclass_frozen_and_hashable", "dataclass_order_ignores_a_field", "enum_with_a_str_mixin",
    "float_nan_and_infinity", "float_powers_and_domain_errors", "frozenset_as_key_and_member",
    "functools_cached_property", "functools_reduce_and_comparison_keys",
    "generator_delegates_and_returns", "generator_expression_binds_late",
    "generator_send_throw_and_close", "heapq_with_ties_and_keys", "int_methods_and_bytes",
    "int_shifts", "itertools_chaining_and_pairing", "list_sorting_is_stable",
    "named_tuple_acts_as_a_tuple", "named_tuple_fields_and_methods", "numpy_local_arrays_and_views",
    "numpy_two_dimensions", "numpy_unsigned_arithmetic_wraps", "ordered_dict_as_a_cache",
    "range_with_huge_bounds", "set_keeps_the_first_of_equal_items", "str_indexing_and_slicing",
    "str_percent_formatting", "try_except_else_finally", "try_with_exception_groups",
    "try_with_raising_and_chaining", "with_statement",
}
# fmt: on


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_snippet(name):
    function = FUNCTIONS[name]
    share = compare(lambda number, _: function(number), [(number, 0) for number in range(-3, 9)])
    assert share > 0 or name in LEFT_TO_PYTHON
