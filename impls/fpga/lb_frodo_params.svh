// What follows from a core's parameters, in bytes unless said otherwise. Included in the body of a
// module that has N, VERSION, GEN, OPERATION, MULTIPLIERS and MASKED.
/* verilator lint_off UNUSEDPARAM */

localparam int KEYGEN = 0, ENCAPS = 1, DECAPS = 2;
localparam bit ROUND1 = VERSION == 1, SALTED = VERSION == 3, TRIVIUM = GEN == 3;
localparam bit SHARED = MASKED != 0 && OPERATION == DECAPS;

// Bits for each matrix entry, and entries in a word of any stream.
localparam int LOG_Q = N == 640 ? 15 : 16;
localparam int MESSAGE_BITS = N == 640 ? 2 : 3;
localparam int ENTRIES = MULTIPLIERS == 16 ? 2 : 1;

localparam int SECRET_BYTES = 8 * MESSAGE_BITS;  // mu, s, k, d, pkh and the shared secret
localparam int SEED_A_BYTES = 16;
localparam int SEED_SE_BYTES = SALTED ? 2 * SECRET_BYTES : SECRET_BYTES;
localparam int SALT_BYTES = SALTED ? 2 * SECRET_BYTES : 0;
localparam int D_BYTES = ROUND1 ? SECRET_BYTES : 0;
localparam int TAIL_BYTES = SALT_BYTES + D_BYTES;  // what follows c1 and c2 in a ciphertext
localparam int C1_BYTES = LOG_Q * N;
localparam int C2_BYTES = LOG_Q * 8;
localparam int PK_BYTES = SEED_A_BYTES + C1_BYTES;

// A stream of entries takes two bytes for each.
localparam int LARGE = 2 * 8 * N, SMALL = 2 * 8 * 8;

// The store. Key generation's coins are s, seedSE and (in k's place) z; encapsulation's are mu and
// the tail. Everything before the public key is erased after each operation.
localparam int AT_S = 0;
localparam int AT_SEED_SE = AT_S + SECRET_BYTES;
localparam int AT_K = AT_SEED_SE + SEED_SE_BYTES;
localparam int AT_D = AT_K + SECRET_BYTES;
localparam int AT_MU = AT_D + D_BYTES;
localparam int AT_TAIL = AT_MU + SECRET_BYTES;
localparam int AT_SS = AT_TAIL + TAIL_BYTES;
localparam int AT_PKH = AT_SS + SECRET_BYTES;
localparam int AT_MASK = AT_PKH + SECRET_BYTES;  // the masks' seed, then a share of C - B'S
localparam int AT_PK = AT_MASK + (SHARED ? SMALL : 0);
localparam int AT_B = AT_PK + SEED_A_BYTES;
localparam int AT_C1 = AT_PK + PK_BYTES;
localparam int AT_C2 = AT_C1 + C1_BYTES;
localparam int STORE_BYTES = OPERATION == KEYGEN ? AT_C1 : AT_C2 + C2_BYTES;

/* verilator lint_on UNUSEDPARAM */
