// The flags of a step of the program. A step streams words from up to two sources, combines them
// entry by entry, and hands them to one destination. Included in the body of a module.
/* verilator lint_off UNUSEDPARAM */

// The left source; zeros if there is none.
localparam int FROM_IN = 1 << 0;
localparam int FROM_STORE = 1 << 1;
localparam int FROM_PACKED = 1 << 2;  // Unpack(store)
localparam int FROM_MESSAGE = 1 << 3;  // Encode(store)

// The right source, which is added to it.
localparam int FROM_HASH = 1 << 4;
localparam int FROM_ROWS = 1 << 5;  // Gen(seed), row after row
localparam int FROM_SUMS = 1 << 6;
localparam int FROM_SECRET = 1 << 7;
localparam int SAMPLE = 1 << 8;  // turned into noise first
localparam int MINUS = 1 << 9;  // subtracted instead

// The destination.
localparam int TO_OUT = 1 << 10;
localparam int TO_STORE = 1 << 11;
localparam int TO_PACKED = 1 << 12;  // store = Pack(words)
localparam int TO_MESSAGE = 1 << 13;  // store = Decode(words)
localparam int TO_HASH = 1 << 14;
localparam int TO_SEED = 1 << 15;  // restarts Gen
localparam int TO_SUMS = 1 << 16;
localparam int TO_SECRET = 1 << 17;
localparam int TO_AS = 1 << 18;  // the words are rows of A, and sums += A * S
localparam int TO_SA = 1 << 19;  // the same for sums += S' * A
localparam int TO_CHECK = 1 << 20;  // reject the ciphertext unless all are zero

localparam int FIRST = 1 << 21;  // begins a hash, whose domain is in the place of an address
localparam int LAST = 1 << 22;  // ends a hash, or the output
localparam int ENDLESS = 1 << 23;  // with TO_SEED, for Trivium: row 0 never ends
localparam int TALL = 1 << 24;  // the matrix has 8 columns, and is kept transposed
localparam int CORNER = 1 << 25;  // the 8 x 8 sums that follow the large matrix
localparam int SHARE = 1 << 26;  // the second share of the secret
localparam int OR_REJECT = 1 << 27;  // reads s instead if the ciphertext is rejected
localparam int WIPE = 1 << 28;  // meanwhile, zeroes the secret and the sums
localparam int FINISH = 1 << 29;  // erases the hash and Gen; the program then starts again

/* verilator lint_on UNUSEDPARAM */

// Whether the module's `flags` has any of these.
`ifndef LB_HAS
`define LB_HAS(any) (|(flags & (any)))
`endif
