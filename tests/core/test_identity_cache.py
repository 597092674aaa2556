from haulage.core.identity_cache import cached_by_identity


def test_only_the_very_same_inputs_give_the_very_same_result():
    copy, numbers = cached_by_identity(8)(list), [1, 2]
    assert copy(numbers) is copy(numbers) is not copy([1, 2])


def test_a_new_object_is_never_taken_for_one_that_is_gone():
    total = cached_by_identity(8)(sum)
    assert [total([number]) for number in range(100)] == list(range(100))


def test_it_looks_only_at_the_inputs_that_are_picked():
    copy, shared = cached_by_identity(8, lambda pair: (pair[0],))(list), object()
    assert copy((shared, 1)) is copy((shared, 2))


def test_a_full_cache_forgets():
    copy, numbers = cached_by_identity(2)(list), [1]
    first = copy(numbers)
    copy([2]), copy([3])
    assert copy(numbers) is not first
