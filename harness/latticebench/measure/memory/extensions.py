"""Whether the instructions that ran are within what the compiler's flags allow."""

from collections.abc import Collection, Sequence

from latticebench.build.tools import run_tool

# The macro by which a compiler says that it has an extension, from the Arm C Language Extensions.
_MACROS = {
    "crc": "CRC32",
    "lse": "ATOMICS",
    "rdma": "QRDMX",
    "fp16": "FP16_VECTOR_ARITHMETIC",
    "fp16fml": "FP16_FML",
    "i8mm": "MATMUL_INT8",
    "bf16": "BF16_VECTOR_ARITHMETIC",
}


def beyond_flags(compiler: str, flags: Sequence[str], extensions: Collection[str]) -> list[str]:
    """Those of the extensions that these flags do not give."""
    if not extensions:
        return []
    chosen = [flag for flag in flags if flag.startswith(("-march=", "-mcpu="))]
    macros = run_tool([compiler, *chosen, "-dM", "-E", "-xc", "/dev/null"]).split()
    return sorted(
        name
        for name in extensions
        if f"__ARM_FEATURE_{_MACROS.get(name, name.upper())}" not in macros
        and f"+{name}" not in "".join(chosen)
    )
