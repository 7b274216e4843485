/* The operations of Advanced SIMD arithmetic, by group. */
#include "arm64_lanes.h"

enum { U0 = 1, U1 = 2, BOTH = 3 };
enum { B = 1, H = 2, S = 4, D = 8, HS = H | S, BHS = B | HS, ALL = BHS | D };
/* In floating point, the size field's upper bit is part of the opcode. */
enum { LOW = 3, HIGH = 12 };

const lane_operation arm64_three_same[] = {
    {0x00, BOTH, BHS, 0, SAME, 0, NULL},                 /* SHADD */
    {0x01, BOTH, ALL, ALL, SAME, 0, NULL},               /* SQADD */
    {0x02, BOTH, BHS, 0, SAME, 0, NULL},                 /* SRHADD */
    {0x04, BOTH, BHS, 0, SAME, CANCELS, NULL},           /* SHSUB */
    {0x05, BOTH, ALL, ALL, SAME, CANCELS, NULL},         /* SQSUB */
    {0x06, BOTH, ALL, D, SAME, CANCELS, NULL},           /* CMGT, CMHI */
    {0x07, BOTH, ALL, D, SAME, CANCELS, NULL},           /* CMGE, CMHS */
    {0x08, BOTH, ALL, D, SAME, 0, NULL},                 /* SSHL */
    {0x09, BOTH, ALL, ALL, SAME, 0, NULL},               /* SQSHL */
    {0x0a, BOTH, ALL, D, SAME, 0, NULL},                 /* SRSHL */
    {0x0b, BOTH, ALL, ALL, SAME, 0, NULL},               /* SQRSHL */
    {0x0c, BOTH, BHS, 0, SAME, 0, NULL},                 /* SMAX */
    {0x0d, BOTH, BHS, 0, SAME, 0, NULL},                 /* SMIN */
    {0x0e, BOTH, BHS, 0, SAME, CANCELS, NULL},           /* SABD */
    {0x0f, BOTH, BHS, 0, SAME, ACCUMULATES, NULL},       /* SABA */
    {0x10, U0, ALL, D, SAME, 0, NULL},                   /* ADD */
    {0x10, U1, ALL, D, SAME, CANCELS, NULL},             /* SUB */
    {0x11, U0, ALL, D, SAME, 0, NULL},                   /* CMTST */
    {0x11, U1, ALL, D, SAME, CANCELS, NULL},             /* CMEQ */
    {0x12, BOTH, BHS, 0, SAME, ACCUMULATES, NULL},       /* MLA, MLS */
    {0x13, U0, BHS, 0, SAME, 0, NULL},                   /* MUL */
    {0x13, U1, B, 0, SAME, 0, NULL},                     /* PMUL */
    {0x14, BOTH, BHS, 0, PAIRS, 0, NULL},                /* SMAXP */
    {0x15, BOTH, BHS, 0, PAIRS, 0, NULL},                /* SMINP */
    {0x16, BOTH, HS, HS, SAME, 0, NULL},                 /* SQDMULH, SQRDMULH */
    {0x17, U0, ALL, 0, PAIRS, 0, NULL},                  /* ADDP */
    {0x18, U0, ALL, 0, SAME, FLOAT, NULL},               /* FMAXNM, FMINNM */
    {0x18, U1, ALL, 0, PAIRS, FLOAT, NULL},              /* FMAXNMP, FMINNMP */
    {0x19, U0, ALL, 0, SAME, FLOAT | ACCUMULATES, NULL}, /* FMLA, FMLS */
    {0x1a, U0, ALL, 0, SAME, FLOAT, NULL},               /* FADD, FSUB */
    {0x1a, U1, LOW, 0, PAIRS, FLOAT, NULL},              /* FADDP */
    {0x1a, U1, HIGH, HIGH, SAME, FLOAT, NULL},           /* FABD */
    {0x1b, U0, LOW, LOW, SAME, FLOAT, NULL},             /* FMULX */
    {0x1b, U1, LOW, 0, SAME, FLOAT, NULL},               /* FMUL */
    {0x1c, U0, LOW, LOW, SAME, FLOAT, NULL},             /* FCMEQ */
    {0x1c, U1, ALL, ALL, SAME, FLOAT, NULL},             /* FCMGE, FCMGT */
    {0x1d, U1, ALL, ALL, SAME, FLOAT, NULL},             /* FACGE, FACGT */
    {0x1e, U0, ALL, 0, SAME, FLOAT, NULL},               /* FMAX, FMIN */
    {0x1e, U1, ALL, 0, PAIRS, FLOAT, NULL},              /* FMAXP, FMINP */
    {0x1f, U0, ALL, ALL, SAME, FLOAT, NULL},             /* FRECPS, FRSQRTS */
    {0x1f, U1, LOW, 0, SAME, FLOAT | TIMED, NULL},       /* FDIV */
    {0},
};

const lane_operation arm64_three_extra[] = {
    {0x0, U1, HS, HS, SAME, ACCUMULATES, "rdma"},    /* SQRDMLAH */
    {0x1, U1, HS, HS, SAME, ACCUMULATES, "rdma"},    /* SQRDMLSH */
    {0x2, BOTH, S, 0, SAME, ACCUMULATES, "dotprod"}, /* SDOT */
    {0},
};

const lane_operation arm64_three_different[] = {
    {0x0, BOTH, BHS, 0, LONG, 0, NULL},           /* SADDL */
    {0x1, BOTH, BHS, 0, WIDE, 0, NULL},           /* SADDW */
    {0x2, BOTH, BHS, 0, LONG, 0, NULL},           /* SSUBL */
    {0x3, BOTH, BHS, 0, WIDE, 0, NULL},           /* SSUBW */
    {0x4, BOTH, BHS, 0, NARROW, 0, NULL},         /* ADDHN, RADDHN */
    {0x5, BOTH, BHS, 0, LONG, ACCUMULATES, NULL}, /* SABAL */
    {0x6, BOTH, BHS, 0, NARROW, 0, NULL},         /* SUBHN, RSUBHN */
    {0x7, BOTH, BHS, 0, LONG, 0, NULL},           /* SABDL */
    {0x8, BOTH, BHS, 0, LONG, ACCUMULATES, NULL}, /* SMLAL */
    {0x9, U0, HS, HS, LONG, ACCUMULATES, NULL},   /* SQDMLAL */
    {0xa, BOTH, BHS, 0, LONG, ACCUMULATES, NULL}, /* SMLSL */
    {0xb, U0, HS, HS, LONG, ACCUMULATES, NULL},   /* SQDMLSL */
    {0xc, BOTH, BHS, 0, LONG, 0, NULL},           /* SMULL */
    {0xd, U0, HS, HS, LONG, 0, NULL},             /* SQDMULL */
    {0xe, U0, B, 0, LONG, 0, NULL},               /* PMULL */
    {0xe, U0, D, 0, LONG, 0, "aes"},              /* PMULL */
    {0},
};

const lane_operation arm64_two_registers[] = {
    {0x02, BOTH, BHS, 0, SAME, TWICE, NULL},               /* SADDLP */
    {0x03, BOTH, ALL, ALL, SAME, ACCUMULATES, NULL},       /* SUQADD, USQADD */
    {0x04, BOTH, BHS, 0, SAME, 0, NULL},                   /* CLS, CLZ */
    {0x05, BOTH, B, 0, SAME, 0, NULL},                     /* CNT, NOT */
    {0x05, U1, H, 0, SAME, BYTES, NULL},                   /* RBIT */
    {0x06, BOTH, BHS, 0, SAME, TWICE | ACCUMULATES, NULL}, /* SADALP */
    {0x07, BOTH, ALL, ALL, SAME, 0, NULL},                 /* SQABS, SQNEG */
    {0x08, BOTH, ALL, D, SAME, 0, NULL},                   /* CMGT, CMGE */
    {0x09, BOTH, ALL, D, SAME, 0, NULL},                   /* CMEQ, CMLE */
    {0x0a, U0, ALL, D, SAME, 0, NULL},                     /* CMLT */
    {0x0b, BOTH, ALL, D, SAME, 0, NULL},                   /* ABS, NEG */
    {0x0c, BOTH, HIGH, HIGH, SAME, FLOAT, NULL},           /* FCMGT, FCMGE */
    {0x0d, BOTH, HIGH, HIGH, SAME, FLOAT, NULL},           /* FCMEQ, FCMLE */
    {0x0e, U0, HIGH, HIGH, SAME, FLOAT, NULL},             /* FCMLT */
    {0x0f, BOTH, HIGH, 0, SAME, FLOAT, NULL},              /* FABS, FNEG */
    {0x12, U0, BHS, 0, NARROW, RIGHT, NULL},               /* XTN */
    {0x12, U1, BHS, BHS, NARROW, 0, NULL},                 /* SQXTUN */
    {0x13, U1, BHS, 0, LONG, LEFT, NULL},                  /* SHLL */
    {0x14, BOTH, BHS, BHS, NARROW, 0, NULL},               /* SQXTN */
    {0x16, U0, B | H, 0, NARROW, TWICE, NULL},             /* FCVTN */
    {0x16, U1, H, H, NARROW, TWICE, NULL},                 /* FCVTXN */
    {0x17, U0, B | H, 0, LONG, TWICE, NULL},               /* FCVTL */
    {0x18, U0, ALL, 0, SAME, FLOAT, NULL},                 /* FRINTN, FRINTP */
    {0x18, U1, LOW, 0, SAME, FLOAT, NULL},                 /* FRINTA */
    {0x19, BOTH, ALL, 0, SAME, FLOAT, NULL},               /* FRINTM, FRINTZ, FRINTX, FRINTI */
    {0x1a, BOTH, ALL, ALL, SAME, FLOAT, NULL},             /* FCVTNS, FCVTPS */
    {0x1b, BOTH, ALL, ALL, SAME, FLOAT, NULL},             /* FCVTMS, FCVTZS */
    {0x1c, BOTH, LOW, LOW, SAME, FLOAT, NULL},             /* FCVTAS */
    {0x1c, BOTH, S, 0, SAME, 0, NULL},                     /* URECPE, URSQRTE */
    {0x1d, BOTH, ALL, ALL, SAME, FLOAT, NULL},             /* SCVTF, FRECPE, FRSQRTE */
    {0x1f, U0, 0, HIGH, SAME, FLOAT, NULL},                /* FRECPX */
    {0x1f, U1, HIGH, 0, SAME, FLOAT | TIMED, NULL},        /* FSQRT */
    {0},
};

/* The scalar forms take one pair. */
const lane_operation arm64_across[] = {
    {0x03, BOTH, BHS, 0, ACROSS, TWICE, NULL},    /* SADDLV */
    {0x0a, BOTH, BHS, 0, ACROSS, 0, NULL},        /* SMAXV */
    {0x0c, U0, B | S, B | S, ACROSS, HALF, NULL}, /* FMAXNMV, FMINNMV */
    {0x0c, U1, B | S, ALL, ACROSS, FLOAT, NULL},  /* FMAXNMV, FMINNMV */
    {0x0d, U0, 0, B, ACROSS, HALF, NULL},         /* FADDP */
    {0x0d, U1, 0, LOW, ACROSS, FLOAT, NULL},      /* FADDP */
    {0x0f, U0, B | S, B | S, ACROSS, HALF, NULL}, /* FMAXV, FMINV */
    {0x0f, U1, B | S, ALL, ACROSS, FLOAT, NULL},  /* FMAXV, FMINV */
    {0x1a, BOTH, BHS, 0, ACROSS, 0, NULL},        /* SMINV */
    {0x1b, U0, BHS, D, ACROSS, 0, NULL},          /* ADDV, ADDP */
    {0},
};

const lane_operation arm64_shifts[] = {
    {0x00, BOTH, ALL, D, SAME, RIGHT, NULL},         /* SSHR */
    {0x02, BOTH, ALL, D, SAME, ACCUMULATES, NULL},   /* SSRA */
    {0x04, BOTH, ALL, D, SAME, 0, NULL},             /* SRSHR */
    {0x06, BOTH, ALL, D, SAME, ACCUMULATES, NULL},   /* SRSRA */
    {0x08, U1, ALL, D, SAME, RIGHT | INSERTS, NULL}, /* SRI */
    {0x0a, U0, ALL, D, SAME, LEFT, NULL},            /* SHL */
    {0x0a, U1, ALL, D, SAME, LEFT | INSERTS, NULL},  /* SLI */
    {0x0c, U1, ALL, ALL, SAME, 0, NULL},             /* SQSHLU */
    {0x0e, BOTH, ALL, ALL, SAME, 0, NULL},           /* SQSHL */
    {0x10, U0, BHS, 0, NARROW, RIGHT, NULL},         /* SHRN */
    {0x10, U1, BHS, BHS, NARROW, 0, NULL},           /* SQSHRUN */
    {0x11, U0, BHS, 0, NARROW, 0, NULL},             /* RSHRN */
    {0x11, U1, BHS, BHS, NARROW, 0, NULL},           /* SQRSHRUN */
    {0x12, BOTH, BHS, BHS, NARROW, 0, NULL},         /* SQSHRN */
    {0x13, BOTH, BHS, BHS, NARROW, 0, NULL},         /* SQRSHRN */
    {0x14, BOTH, BHS, 0, LONG, LEFT, NULL},          /* SSHLL */
    {0x1c, BOTH, H, H, SAME, HALF, NULL},            /* SCVTF */
    {0x1c, BOTH, S | D, S | D, SAME, 0, NULL},       /* SCVTF */
    {0x1f, BOTH, H, H, SAME, HALF, NULL},            /* FCVTZS */
    {0x1f, BOTH, S | D, S | D, SAME, 0, NULL},       /* FCVTZS */
    {0},
};

const lane_operation arm64_by_element[] = {
    {0x0, U1, HS, 0, SAME, ACCUMULATES, NULL},        /* MLA */
    {0x1, U0, B, B, SAME, HALF | ACCUMULATES, NULL},  /* FMLA */
    {0x1, U0, S | D, S | D, SAME, ACCUMULATES, NULL}, /* FMLA */
    {0x2, BOTH, HS, 0, LONG, ACCUMULATES, NULL},      /* SMLAL */
    {0x3, U0, HS, HS, LONG, ACCUMULATES, NULL},       /* SQDMLAL */
    {0x4, U1, HS, 0, SAME, ACCUMULATES, NULL},        /* MLS */
    {0x5, U0, B, B, SAME, HALF | ACCUMULATES, NULL},  /* FMLS */
    {0x5, U0, S | D, S | D, SAME, ACCUMULATES, NULL}, /* FMLS */
    {0x6, BOTH, HS, 0, LONG, ACCUMULATES, NULL},      /* SMLSL */
    {0x7, U0, HS, HS, LONG, ACCUMULATES, NULL},       /* SQDMLSL */
    {0x8, U0, HS, 0, SAME, 0, NULL},                  /* MUL */
    {0x9, BOTH, B, B, SAME, HALF, NULL},              /* FMUL, FMULX */
    {0x9, BOTH, S | D, S | D, SAME, 0, NULL},         /* FMUL, FMULX */
    {0xa, BOTH, HS, 0, LONG, 0, NULL},                /* SMULL */
    {0xb, U0, HS, HS, LONG, 0, NULL},                 /* SQDMULL */
    {0xc, U0, HS, HS, SAME, 0, NULL},                 /* SQDMULH */
    {0xd, U0, HS, HS, SAME, 0, NULL},                 /* SQRDMULH */
    {0xd, U1, HS, HS, SAME, ACCUMULATES, "rdma"},     /* SQRDMLAH */
    {0xe, BOTH, S, 0, SAME, ACCUMULATES, "dotprod"},  /* SDOT */
    {0xf, U1, HS, HS, SAME, ACCUMULATES, "rdma"},     /* SQRDMLSH */
    {0},
};
