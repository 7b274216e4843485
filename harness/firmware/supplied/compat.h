/* PQClean's portability macros. */
#ifndef PQCLEAN_COMMON_COMPAT_H
#define PQCLEAN_COMMON_COMPAT_H

#define PQCLEAN_VLA(type, name, count) type name[count]
#define PQCLEAN_PREVENT_BRANCH_HACK(b) __asm__("" : "+r"(b));

#endif
