"""The table of aes_public.S, which lives in RAM."""

from generating import aes_double, aes_sbox, write

columns = [aes_double(s) | s << 8 | s << 16 | (aes_double(s) ^ s) << 24 for s in aes_sbox()]
lines = (", ".join(f"0x{column:08x}" for column in columns[i : i + 4]) for i in range(0, 256, 4))
write("aes_table.inc", "".join(f"    .word {line}\n" for line in lines))
