from tests.inputs.fuzzing import attempt


def test_damaged_input_is_read_or_refused_as_planned(tmp_path):
    assert {attempt(seed, tmp_path) for seed in range(200)} == {True, False}
