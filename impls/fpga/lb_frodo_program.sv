// The steps of one operation, as a ROM. Nothing branches: every run takes the same steps.
module lb_frodo_program #(
    parameter int N = 640,
    parameter int VERSION = 3,
    parameter int GEN = 2,
    parameter int OPERATION = 0,
    parameter int MULTIPLIERS = 16,
    parameter int MASKED = 0
) (
    input logic clk,
    input logic rst,
    input logic next,

    output logic [31:0] flags,
    output logic [15:0] from,   // byte addresses in the store
    output logic [15:0] to,
    output logic [19:0] words,
    output logic        first   // this is the operation's first step
);
  `include "lb_frodo_params.svh"
  `include "lb_frodo_step.svh"

  localparam int NOISE = SAMPLE | (TRIVIUM ? FROM_ROWS : FROM_HASH);
  localparam int HASH_WHOLE = FROM_STORE | TO_HASH | FIRST | LAST;
  localparam int LOAD = FROM_IN | TO_STORE, UNLOAD = FROM_STORE | TO_OUT;

  // Appends a step to the program.
  `define STEP(FLAGS, FROM, TO, BYTES) \
    begin \
      if (wanted == 6'(count)) begin \
        step = {32'(FLAGS), 16'(FROM), 16'(TO), 20'((BYTES) / 2 / ENTRIES)}; \
      end \
      count = count + 1; \
    end

  // Round 1 tells hashes apart by cSHAKE's domain. Later versions have a prefix byte, or none.
  `define DOMAIN(CSHAKE, PREFIX) (ROUND1 ? CSHAKE : PREFIX)

  // Begins an operation's noise, and goes on to its next matrix.
  `define BEGIN_NOISE(CSHAKE, PREFIX) \
    `STEP(HASH_WHOLE, AT_SEED_SE, `DOMAIN(CSHAKE, PREFIX), SEED_SE_BYTES) \
    if (TRIVIUM) `STEP(FROM_HASH | TO_SEED | ENDLESS, 0, 0, SEED_A_BYTES)
  `define MORE_NOISE(CSHAKE) if (ROUND1) `STEP(HASH_WHOLE, AT_SEED_SE, CSHAKE, SEED_SE_BYTES)

  `define HASH_PK \
    if (!ROUND1) begin \
      `STEP(HASH_WHOLE, AT_PK, 0, PK_BYTES) \
      `STEP(FROM_HASH | TO_STORE, 0, AT_PKH, SECRET_BYTES) \
    end

  function automatic logic [83:0] step(input logic [5:0] wanted);
    int count;
    count = 0;
    step  = '0;

    if (OPERATION == KEYGEN) begin
      `STEP(LOAD, 0, AT_S, SECRET_BYTES + SEED_SE_BYTES + SEED_A_BYTES)
      `STEP(HASH_WHOLE, AT_K, 0, SEED_A_BYTES)
      `STEP(FROM_HASH | TO_STORE, 0, AT_PK, SEED_A_BYTES)

      // B = A S + E
      `BEGIN_NOISE(1, 'h5F)
      `STEP(NOISE | TO_SECRET, 0, 0, LARGE)
      `MORE_NOISE(2)
      `STEP(NOISE | TO_SUMS | TALL, 0, 0, LARGE)
      `STEP(FROM_STORE | TO_SEED, AT_PK, 0, SEED_A_BYTES)
      `STEP(FROM_ROWS | TO_AS, 0, 0, 2 * N * N)
      `STEP(FROM_SUMS | TALL | TO_PACKED, 0, AT_B, LARGE)
      `HASH_PK

      // pk, then sk = s || pk || S transposed || pkh
      `STEP(UNLOAD, AT_PK, 0, PK_BYTES)
      `STEP(UNLOAD, AT_S, 0, SECRET_BYTES)
      `STEP(UNLOAD, AT_PK, 0, PK_BYTES)
      `STEP(FROM_SECRET | TO_OUT | (ROUND1 ? LAST : 0), 0, 0, LARGE)
      if (!ROUND1) `STEP(UNLOAD | LAST, AT_PKH, 0, SECRET_BYTES)
    end

    if (OPERATION == ENCAPS) begin
      `STEP(LOAD, 0, AT_PK, PK_BYTES)
      `STEP(LOAD, 0, AT_MU, SECRET_BYTES + SALT_BYTES)
      `HASH_PK
    end

    if (OPERATION == DECAPS) begin
      if (SHARED) `STEP(LOAD, 0, AT_MASK, SEED_A_BYTES)
      `STEP(LOAD, 0, AT_S, SECRET_BYTES)
      `STEP(LOAD, 0, AT_PK, PK_BYTES)
      if (SHARED) begin
        // The shares are R and S - R, with R made twice so that they are stored at different times.
        `STEP(FROM_STORE | TO_SEED, AT_MASK, 0, SEED_A_BYTES)
        `STEP(FROM_ROWS | TO_SECRET | SHARE, 0, 0, LARGE)
        `STEP(FROM_STORE | TO_SEED, AT_MASK, 0, SEED_A_BYTES)
      end
      `STEP(FROM_IN | (SHARED ? MINUS | FROM_ROWS : 0) | TO_SECRET, 0, 0, LARGE)
      if (!ROUND1) `STEP(LOAD, 0, AT_PKH, SECRET_BYTES)
      `STEP(LOAD, 0, AT_C1, C1_BYTES + C2_BYTES)
      if (TAIL_BYTES > 0) `STEP(LOAD, 0, AT_TAIL, TAIL_BYTES)

      // mu = Decode(C - B' S), or masked, Decode((C - B' R) - B' (S - R))
      `STEP(TO_SUMS | TALL, 0, 0, SMALL)
      if (SHARED) `STEP(TO_SUMS | TALL | CORNER, 0, 0, SMALL)
      `STEP(FROM_PACKED | TO_AS, AT_C1, 0, LARGE)
      if (SHARED) begin
        `STEP(FROM_PACKED | TO_AS | SHARE | CORNER, AT_C1, 0, LARGE)
        `STEP(FROM_PACKED | MINUS | FROM_SUMS | TALL | CORNER | TO_STORE, AT_C2, AT_MASK, SMALL)
        `STEP(FROM_STORE | MINUS | FROM_SUMS | TALL | TO_MESSAGE, AT_MASK, AT_MU, SMALL)
      end else begin
        `STEP(FROM_PACKED | MINUS | FROM_SUMS | TALL | TO_MESSAGE, AT_C2, AT_MU, SMALL)
      end
    end

    if (OPERATION != KEYGEN) begin
      // seedSE || k || d
      if (ROUND1) `STEP(FROM_STORE | TO_HASH | FIRST, AT_PK, 3, PK_BYTES)
      else `STEP(FROM_STORE | TO_HASH | FIRST, AT_PKH, 0, SECRET_BYTES)
      `STEP(FROM_STORE | TO_HASH | LAST, AT_MU, 0, SECRET_BYTES + SALT_BYTES)
      `STEP(FROM_HASH | TO_STORE, 0, AT_SEED_SE, SEED_SE_BYTES + SECRET_BYTES + D_BYTES)
      if (OPERATION == DECAPS && ROUND1) begin
        // The store has one read port, so d goes through the sums to meet the received one.
        `STEP(FROM_STORE | TO_SUMS, AT_D, 0, D_BYTES)
        `STEP(FROM_STORE | MINUS | FROM_SUMS | TO_CHECK, AT_TAIL, 0, D_BYTES)
      end

      // B' = S' A + E' and C = S' B + E'' + Encode(mu)
      `BEGIN_NOISE(4, 'h96)
      `STEP(NOISE | TO_SECRET, 0, 0, LARGE)
      `MORE_NOISE(5)
      `STEP(NOISE | TO_SUMS, 0, 0, LARGE)
      `MORE_NOISE(6)
      `STEP(FROM_MESSAGE | NOISE | TO_SUMS | CORNER, AT_MU, 0, SMALL)
      `STEP(FROM_STORE | TO_SEED, AT_PK, 0, SEED_A_BYTES)
      `STEP(FROM_ROWS | TO_SA, 0, 0, 2 * N * N)
      `STEP(FROM_PACKED | TO_SA | CORNER, AT_B, 0, LARGE)
      if (OPERATION == ENCAPS) begin
        `STEP(FROM_SUMS | TO_PACKED, 0, AT_C1, LARGE)
        `STEP(FROM_SUMS | CORNER | TO_PACKED, 0, AT_C2, SMALL)
      end else begin
        `STEP(FROM_PACKED | MINUS | FROM_SUMS | TO_CHECK, AT_C1, 0, LARGE)
        `STEP(FROM_PACKED | MINUS | FROM_SUMS | CORNER | TO_CHECK, AT_C2, 0, SMALL)
      end

      // ss = Hash(c1 || c2 || salt || k or s || d)
      `STEP(FROM_STORE | TO_HASH | FIRST | WIPE, AT_C1, `DOMAIN(7, 0), C1_BYTES + C2_BYTES)
      if (SALTED) `STEP(FROM_STORE | TO_HASH, AT_TAIL, 0, SALT_BYTES)
      `STEP(FROM_STORE | OR_REJECT | TO_HASH | (ROUND1 ? 0 : LAST), AT_K, 0, SECRET_BYTES)
      if (ROUND1) `STEP(FROM_STORE | TO_HASH | LAST, AT_D, 0, D_BYTES)
      `STEP(FROM_HASH | TO_STORE, 0, AT_SS, SECRET_BYTES)

      if (OPERATION == ENCAPS) begin
        `STEP(UNLOAD, AT_C1, 0, C1_BYTES + C2_BYTES)
        if (TAIL_BYTES > 0) `STEP(UNLOAD, ROUND1 ? AT_D : AT_TAIL, 0, TAIL_BYTES)
      end
      `STEP(UNLOAD | LAST, AT_SS, 0, SECRET_BYTES)
    end

    `STEP(TO_STORE | FINISH | (OPERATION == KEYGEN ? WIPE : 0), 0, 0, AT_PK)
  endfunction

  `undef STEP
  `undef DOMAIN
  `undef BEGIN_NOISE
  `undef MORE_NOISE
  `undef HASH_PK

  logic [83:0] step_q;
  logic [ 5:0] index_q;  // of the step after this one

  wire  [ 5:0] index = `LB_HAS(FINISH) ? 6'd0 : index_q;

  always_ff @(posedge clk) begin
    if (rst) begin
      step_q  <= '0;
      index_q <= '0;
    end else if (next) begin
      step_q  <= step(index);
      index_q <= index + 6'd1;
    end
  end

  assign {flags, from, to, words} = step_q;
  assign first = index_q == 1;
endmodule
