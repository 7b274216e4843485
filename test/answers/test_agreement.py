"""Implementations of one scheme must agree, with each other or with a reference."""

import pytest

import latticebench
from answers.kems import has, kem
from latticebench.errors import UsageError
from latticebench.measure.agreement import judged
from latticebench.results.schema import STANDARD
from latticebench.results.store import load_folders
from report.samples import result
from support import bench


def run(tmp_path, folder, **more):
    out = tmp_path / "out"
    latticebench.run(external=tmp_path / folder, target="stm32f407", out=out, **more)
    return {each.implementation: each for each in load_folders([out])}


def test_splitting_requests_for_coins_is_no_disagreement(tmp_path):
    kem("sealed", tmp_path / "toy/whole")
    kem("sealed", tmp_path / "toy/split", "SPLITS")
    assert "agreement with split" in run(tmp_path, "toy")["whole"].checks


@pytest.mark.parametrize(("macros", "what"), [("DOMAIN=9", "`ct`"), ("REJECTION_DOMAIN=9", "rej")])
def test_two_that_differ_both_fail_though_each_passed_alone(tmp_path, macros, what):
    kem("sealed", tmp_path / "toy/right")
    kem("sealed", tmp_path / "toy/wrong", macros)
    for name in ("right", "wrong"):
        assert run(tmp_path, f"toy/{name}")[name].status == "ok"
    for each in run(tmp_path, "toy").values():
        assert (each.status, each.figures) == ("failed", [])
        assert f"its {what}" in each.problem.message and "--reference" in each.problem.message


def test_a_reference_says_which_is_right(tmp_path):
    right, out = kem("sealed", tmp_path / "toy/right"), tmp_path / "out"
    kem("sealed", tmp_path / "toy/split", "SPLITS")
    kem("sealed", tmp_path / "toy/wrong", "DOMAIN=9")
    chosen = "--external", right.parent, "--target", "stm32f407"
    done = bench("run", *chosen, "--reference", right, "--out", out)
    assert done.returncode == 1
    results = load_folders([out])
    assert [each.status for each in results] == ["ok", "ok", "failed"]
    assert [has(each.checks, "the reference") for each in results] == [False, True, False]
    assert "toy wrong: disagreement" in done.stderr and "toy wrong: ok" not in done.stderr


def test_a_reference_may_lie_elsewhere_and_suit_another_processor(tmp_path):
    kem("sealed", tmp_path / "toy/wrong", "DOMAIN=9")
    right = kem("sealed", tmp_path / "upstream/neon")
    (right / "vectors.h").write_text("#include <arm_neon.h>\n")
    (only,) = run(tmp_path, "toy", reference=right).values()
    assert "the reference (upstream neon)" in only.problem.message


def test_references_that_cannot_serve_are_refused(tmp_path):
    for name in ("tree/one/a", "tree/one/b", "tree/two/a", "third/a"):
        kem("sealed", tmp_path / name)
    broken = kem("sealed", tmp_path / "one/broken", "MASK(d)=0")
    (broken / "thumb.S").write_text(".syntax unified\n")
    for names, words in {
        "absent": "--reference: .* is not a folder",
        "tree/one": "not the folder of one implementation",
        "third/a": "external schemes are: one, two",
        "tree/one/a tree/one/b": "second reference",
        "one/broken": "fails its own checks on stm32f407: never rejects",
    }.items():
        with pytest.raises(UsageError, match=words):
            run(tmp_path, "tree", reference=[tmp_path / name for name in names.split()])


def test_code_that_gave_a_standards_answers_is_the_right_one():
    standard = result(implementation="a", answers={STANDARD: ["ML-KEM-512"]})
    other = result(implementation="b", answers={"`pk`": ["12"]})
    kept, failed = judged([standard, other], None)
    assert kept == standard and "which is ML-KEM-512" in failed.problem.message


def test_slower_code_is_compared_on_the_answers_that_it_gave():
    fast, slow = (result(answers={"`ct`": digests}) for digests in (["1", "2"], ["1"]))
    assert [each.status for each in judged([fast, slow], None)] == ["ok", "ok"]
