"""m4-small's piecewise check of a ciphertext, and its compile-time trade-offs."""

from dataclasses import replace

import numpy as np
import pytest

from latticebench.measure.trial import seeded
from latticebench.schemes.frodo import model
from support import case, measured, mutant, recipe, running


def small(scheme, **macros):
    cell = recipe("stm32f407", scheme, "m4-small")
    defines = dict(define.split("=") for define in cell.defines) | macros
    return replace(cell, defines=tuple(f"{name}={value}" for name, value in defines.items()))


def forgeries(cell):
    """By name, what to add to entries of B'. All are too small to change the decrypted message, so
    only the check can notice them."""
    p, last = cell.scheme, cell.scheme.n - 1
    width = int(dict(define.split("=") for define in cell.defines)["LB_SMALL_CHECKED"])
    field = 16 if p.n == 1344 else 32
    edges = {0, last} | {edge + side for edge in range(width, p.n, width) for side in (-1, 0)}
    if p.generator == "SHAKE":
        edges = {last - column for column in edges}
    found = {f"column {column}": {(column % 8, column): 1} for column in sorted(edges)}
    if p.generator == "AES":
        found["beyond the field"] = {(3, 5): field}
        # These two share a field, and with one choice of signs both flip just its lowest bit.
        for a, b in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            found[f"cancelling {a} {b}"] = {(2, 9): a, (2, 9 + width): b}
    return found


def accepted(cell, kind=""):
    """The names of the forgeries that do not give the rejection secret."""
    p, c1 = cell.scheme, cell.scheme.log_q * cell.scheme.n
    pk, sk = model.keygen(p, seeded("keygen", p.keygen_coin_bytes))
    ct, ss = model.encaps(p, pk, seeded("encaps", p.encaps_coin_bytes))
    wrong = []
    with running(cell) as device:
        assert device.run("decaps", {"sk": sk, "ct": ct}).reply.outputs["ss"] == ss
        for name, changes in forgeries(cell).items():
            if name.startswith(kind):
                entries = model.unpack(p, ct[:c1]).reshape(8, p.n).astype(int)
                for place, change in changes.items():
                    entries[place] += change
                forged = model.pack(p, entries.astype(np.uint16)) + ct[c1:]
                reply = device.run("decaps", {"sk": sk, "ct": forged}).reply
                if reply.outputs["ss"] != model.decaps(p, sk, forged):
                    wrong.append(name)
    return wrong


@pytest.mark.parametrize(
    "scheme",
    [
        "FrodoKEM-640-AES",
        "eFrodoKEM-640-SHAKE",
        case("eFrodoKEM-976-AES"),
        case("FrodoKEM-976-SHAKE"),
        case("FrodoKEM-1344-AES"),
        case("FrodoKEM-1344-SHAKE"),
    ],
)
def test_every_piece_of_c1_is_checked(scheme):
    assert accepted(small(scheme)) == []


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        ("c->difference |= lb_small_draw_row", "lb_small_draw_row", "cancelling"),
        ("return too_large;", "return 0 * too_large;", "beyond"),
        ("require_cancelled(&c);", "(void)require_cancelled;", "column 639"),
    ],
    ids=["first span", "range", "second span"],
)
def test_a_check_that_lacks_a_step_accepts_a_forgery(tmp_path, old, new, kind):
    assert accepted(mutant(small("FrodoKEM-640-AES"), tmp_path, "check.c", old, new), kind)


@pytest.mark.parametrize(
    ("scheme", "macros"),
    [
        (
            "eFrodoKEM-640-AES",
            {"LB_SMALL_SPAN": 280, "LB_SMALL_CHECKED": 136}
            | {"LB_M4_FOLDED": 1, "LB_M4_KEYED_ROUNDS": 3},
        ),
        case(
            "FrodoKEM-640-SHAKE",
            {"LB_SMALL_SPAN": 648, "LB_SMALL_CHECKED": 632, "LB_SMALL_CHECKED_SPAN": 312},
        ),
    ],
)
def test_other_trade_offs_give_the_known_answers(scheme, macros):
    result = measured(replace(small(scheme, **macros), implementation="m4-small-retuned"))
    assert result.status == "ok", result.problem


def test_a_span_that_splits_a_tile_is_refused():
    cell = replace(small("FrodoKEM-640-AES", LB_SMALL_SPAN=100), implementation="m4-small-refused")
    assert "must be positive multiples of 8" in measured(cell).problem.message
