"""The file of findings that are public by design."""

import pytest

from latticebench.errors import UsageError
from latticebench.measure.leaks.accepted import read_accepted, with_accepted
from latticebench.results.schema import Finding, Leaks


def read(tmp_path, content):
    path = tmp_path / "accepted-leaks.txt"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_accepted([path])


@pytest.mark.parametrize(
    "text",
    [
        "rej_eta branch It is thrown away.",
        "\N{BYTE ORDER MARK}# Reviewed\r\n\r\n  rej_eta\tBranch\tIt is thrown away.\r\n",
        "rej_eta(), branch: It is thrown away.\n",
        "rej_eta.constprop.0 branch  # It is thrown away.\n",
    ],
)
def test_as_people_type_it(tmp_path, text):
    assert read(tmp_path, text) == {("rej_eta", "branch"): "It is thrown away."}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("\nf jump Public.", "line 2: expected a function, a kind"),
        ("f", "line 1: expected a function, a kind"),
        ("f branch #", "line 1: say why"),
        ("f branch Public.".encode("utf-16"), "not UTF-8"),
        ("#" * 100_001, "more than 100,000"),
    ],
    ids=range(5),
)
def test_faults_are_named(tmp_path, content, message):
    with pytest.raises(UsageError, match=message):
        read(tmp_path, content)


def test_it_covers_one_kind_in_one_function_and_not_what_that_calls():
    def finding(function, kind="branch", callers=()):
        return Finding(kind=kind, operation="keygen", function=function, callers=list(callers))

    others = [finding("f", "address"), finding("g", callers=["f"]), finding("ff")]
    leaks = Leaks(secrets={}, findings=[finding("f.part.0"), *others])
    after = with_accepted(leaks, {("f", "branch"): "Public."})
    assert after.findings == others
    assert [(f.function, f.reason) for f in after.accepted] == [("f.part.0", "Public.")]
