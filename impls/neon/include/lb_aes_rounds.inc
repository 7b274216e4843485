/* AES rounds on several independent blocks. Arguments are vector registers, such as v0. */

/* Cores fuse an AESE with the AESMC straight after it. */
.macro aes_round_of block, key
    aese \block\().16b, \key\().16b
    aesmc \block\().16b, \block\().16b
.endm

.macro aes_substitute block, key
    aese \block\().16b, \key\().16b
.endm

.macro aes_add_key block, key
    eor \block\().16b, \block\().16b, \key\().16b
.endm

/* Adds `key`, and does a round up to its own key addition. */
.macro aes_round key, blocks:vararg
.irp each_block, \blocks
    aes_round_of \each_block, \key
.endr
.endm

/* Adds `key`, and does the whole last round. */
.macro aes_last_round key, last_key, blocks:vararg
.irp each_block, \blocks
    aes_substitute \each_block, \key
.endr
.irp each_block, \blocks
    aes_add_key \each_block, \last_key
.endr
.endm
