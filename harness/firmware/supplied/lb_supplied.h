/* For the files of this folder. */
#ifndef LB_SUPPLIED_H
#define LB_SUPPLIED_H

#include "lb_keccak.h"

/* A real symbol, since assembly calls these by name; and one that gives way to the user's own. */
#define LB_SUPPLIED __attribute__((weak))

/* The contexts have pqm4's sizes and member, since they count towards the stack. */
#define LB_BLOCK_CONTEXT(name)                                                                     \
    typedef union {                                                                                \
        uint64_t ctx[25];                                                                          \
        lb_keccak_state state;                                                                     \
    } name

#define LB_SPONGE_CONTEXT(name)                                                                    \
    typedef union {                                                                                \
        uint64_t ctx[26];                                                                          \
        lb_sponge sponge;                                                                          \
    } name

#endif
