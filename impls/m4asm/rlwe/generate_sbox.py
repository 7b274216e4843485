"""The portable AES's S-box circuit as a macro, ordered to fit the Cortex-M4's 14 registers."""

import re
from pathlib import Path

from generating import write
from m4asm.allocating import Step, allocate

CIRCUIT = Path(__file__).parents[2] / "ref/symmetric/aes_secret_sbox.h"
REGISTERS = [*(f"r{number}" for number in range(13)), "lr"]

# The order that spilled least in a search by simulated annealing. `a=b^c` makes a wire again from
# two others, which takes one instruction where keeping it would take two.
ORDER = """
t0 y14 y13 y12 t1 y1 y15 y8 y9 y20 y4 y6 y5 t8 y3 t3 t2 t4 y11 y10 t5 t6 y16 y2 y7 t10 t7 t9 t11
y18 t15 t12 t16 t20 t24 y17 t18 y14=y8^y9 t13 t14 t19 t17 t21 y19 y21 t22 t23 t26 t25 t31 t27 t28
t29 t30 t32 t33 t35 t36 t38 t39 t40 t34 t37 t42 t41 z17 t45 z8 y11=y17^y10 z6 z15 z16 z7 t52 t46
y15=y16^y17 t54 t55 t43 y12=y13^y14 z12 z3 t44 t59 z0 t53 z9 y3=y12^y4 z10 z11 t47 t49 y6=y15^x7
z2 z1 z4 z13 t58 t63 t62 t66 s[7] z5 t64 z14 t48 t50 t51 s[3] s3 t56 t57 t61 t60 s[0] t65 s[1] t67
s[6] s[2] s[5]
"""

text = CIRCUIT.read_text()
gates = {wire: gate for wire, *gate in re.findall(r"(\S+) = (\w+) ([&^]) (\w+)", text)}
inputs = {wire: f"r{bit}" for wire, bit in re.findall(r"(\w+) = s\[(\d)\]", text)}
copies = dict(re.findall(r"(s\[\d\]) = (\w+);", text))

latest, steps = {wire: wire for wire in inputs}, []
for time, entry in enumerate(ORDER.split()):
    wire, *again = re.split(r"=|(\^)", entry)
    a, operator, b = filter(None, again or gates[wire])
    instruction = {"^": "eor.w", "&": "and.w"}[operator]
    steps.append(Step(instruction + " {0}, {1}, {2}", [str(time)], [latest[a], latest[b]]))
    latest[wire] = str(time)
outputs = {latest[copies.get(f"s[{bit}]", f"s[{bit}]")]: f"r{bit}" for bit in range(8)}
steps.append(Step("", [], list(outputs)))

write(
    "aes_sbox.inc",
    "/* The S-box without its final 0x63, on slices r0-r7. Overwrites r8-r12, lr and s5-s15. */\n"
    f".macro substitute\n    {allocate(steps, inputs | outputs, REGISTERS)}\n.endm\n",
)
