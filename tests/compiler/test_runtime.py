"""The runtime's own algorithms, on many values, against CPython's."""

import pytest
from differential import compare
from hypothesis import given, settings
from hypothesis import strategies as st

near_powers = st.builds(
    lambda sign, bits, offset: sign * (1 << bits) + offset,
    st.sampled_from([1, -1]),
    st.sampled_from([0, 31, 32, 53, 61, 62, 63, 64, 127, 128, 200]),
    st.integers(-2, 2),
)
ints = near_powers | st.integers(-(1 << 130), 1 << 130) | st.integers(-9, 9)
floats = st.floats(allow_nan=False) | st.integers(-9, 9).map(float)
keys = st.recursive(
    st.integers(-130, 130)
    | ints
    | st.sampled_from([1.0, -0.0, True, None, 2.5, 1j, 2**70 * 1.0, "a", "ab", "é", b"a"]),
    lambda inner: st.lists(inner, max_size=3).map(tuple) | st.frozensets(inner, max_size=2),
    max_leaves=4,
)
small_keys = st.integers(-3, 70) | st.tuples(st.integers(0, 4), st.integers(0, 4))
ends = st.none() | st.integers(-8, 8)


def arithmetic(a, b):
    shift, divisor = abs(b) % 140, abs(b) % 1000 + 1
    bits = a & b, a | b, a ^ b, ~a, a << shift, a >> shift, a.bit_length(), a.bit_count()
    return a + b, a - b, a * b, -a, a // divisor, a % divisor, a**3, a < b, a == b, hash(a), bits


def float_arithmetic(a, b):
    return (
        a < b,
        a == b,
        hash(a),
        (a % b, a // b) if b and abs(b) > 1e-99 and abs(a) < 1e99 else None,
    )


def slices(items, ends):
    start, stop, step = ends
    text, changed = "abcdefg"[: len(items)], list(items)
    del changed[start:stop:step]
    return items[start:stop:step], list(items)[start:stop], text[start:stop:step], changed


def unordered_sets(one, other):
    a, b = set(one), frozenset(other)
    counts = dict.fromkeys(one, 1)
    found = [(key in a, key in b, counts.get(key)) for key in one + other]
    return (
        a | b,
        a & b,
        a - b,
        b - a,
        a ^ b,
        a <= b,
        a == b,
        b.union(one),
        found,
        len({b, frozenset(a)}),
    )


def ordered_sets(one, other):
    a, b = set(one), frozenset(other)
    results = [a | b, a & b, b & a, a - b, b - a, a ^ b, a.copy(), set(b), set(dict.fromkeys(one))]
    results += [
        a.union(other),
        a.intersection(other),
        a.difference(other),
        a.symmetric_difference(other),
    ]
    orders = [list(each) for each in results]
    for change in (
        set.difference_update,
        set.update,
        set.symmetric_difference_update,
        set.intersection_update,
    ):
        for operand in (b, one[::2]):
            change(a, operand)
            orders.append((list(a), list(set(a)), a and a.pop()))
            a.update(one[1::3])
    return orders, hash(b), hash(one)


def sorting(items, is_reversed):
    return (
        sorted(items, reverse=is_reversed),
        sorted(items, key=abs, reverse=is_reversed),
        min(items, default=None),
    )


def tuples(items, most):
    return st.lists(items, max_size=most).map(tuple)


@pytest.mark.parametrize(
    ("function", "calls"),
    [
        (arithmetic, st.tuples(ints, ints)),
        (float_arithmetic, st.tuples(floats, floats | st.integers(-99, 99))),
        (
            slices,
            st.tuples(
                tuples(st.integers(0, 9), 7),
                st.tuples(ends, ends, ends.filter(lambda step: step != 0)),
            ),
        ),
        (unordered_sets, st.tuples(tuples(keys, 6), tuples(keys, 6))),
        (ordered_sets, st.tuples(tuples(small_keys, 40), tuples(small_keys | keys, 12))),
        (
            sorting,
            st.tuples(
                tuples(st.integers(-9, 9) | st.sampled_from([1.0, True, -2.0]), 40), st.booleans()
            ),
        ),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_against_cpython(function, calls):
    drawn = []  # They are all tried at once, since compiling takes longer than running.
    settings(max_examples=300)(given(calls)(lambda call: drawn.append(call)))()
    assert compare(function, drawn) > 0.7
