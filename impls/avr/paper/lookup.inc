/* What the two reductions with tables share. A table is all its low bytes, then all its high. */

/* The entry of a table of 256 at index ZL. */
.macro look_up out, table
    ldi ZH, hi8(\table)
    lpm \out, Z
    ldi ZH, hi8(\table + 256)
    lpm \out+1, Z
.endm

/* Their factors are plain values. */
.macro to_factor value
.endm
