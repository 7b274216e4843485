"""The table of aes_public.S, which lives in RAM."""

from generating import aes_columns, write

columns = aes_columns()
lines = (", ".join(f"0x{column:08x}" for column in columns[i : i + 4]) for i in range(0, 256, 4))
write("aes_table.inc", "".join(f"    .word {line}\n" for line in lines))
