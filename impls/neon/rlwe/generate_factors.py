"""The transforms' factors, laid out as arithmetic.h's `factor_table`."""

from generating import write
from generating_rlwe import Ring, for_each_ring


def table(ring: Ring, name: str, twiddles: list[int]) -> str:
    """One direction's table."""

    def rows(nodes: list[int]) -> str:
        values = [ring.centred(twiddles[k]) for k in nodes]
        ratios = [((w << 15) + ring.q // 2) // ring.q for w in values]
        return f"{[values, ratios]}".replace("[", "{").replace("]", "}")

    def tree(k: int) -> str:
        return rows([0, *(k << depth | i for depth in range(3) for i in range(1 << depth))])

    def lanes(k: int) -> str:
        layers = (
            rows([k << depth | lane % (1 << depth) for lane in range(8)]) for depth in (1, 2, 3)
        )
        return "{" + ",\n      ".join(layers) + "}"

    inner = ",\n     ".join(map(tree, range(ring.n // 64, ring.n // 32)))
    last = ",\n     ".join(map(lanes, range(ring.n // 16, ring.n // 8)))
    fields = ",\n    ".join([tree(1), f"{{{inner}}}", f"{{{last}}}"])
    return f"const factor_table lb_rlwe_{name}_factors = {{\n    {fields}\n}};\n"


def tables(ring: Ring) -> str:
    """Both directions' tables."""
    scale = pow(ring.n, -1, ring.q)
    inverse = [scale, ring.inverse_twiddles[1] * scale, *ring.inverse_twiddles[2:]]
    return table(ring, "forward", ring.twiddles) + table(ring, "inverse", inverse)


write("twiddles.c", '#include "arithmetic.h"\n' + for_each_ring(tables))
