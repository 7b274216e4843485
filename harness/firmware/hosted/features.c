/* Ends a Linux image at its start if the processor lacks an extension that the implementation
 * needs. The build defines LB_REQUIRES as X(name) for each, with the names of /proc/cpuinfo. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>

/* The host reads this status as "skipped". */
#define EXIT_SKIPPED 77

#define HWCAP_OF_aes HWCAP_AES
#define HWCAP_OF_pmull HWCAP_PMULL
#define HWCAP_OF_sha2 HWCAP_SHA2
#define HWCAP_OF_sha3 HWCAP_SHA3
#define HWCAP_OF_asimddp HWCAP_ASIMDDP
#define HWCAP_OF_asimdrdm HWCAP_ASIMDRDM
#define HWCAP_OF_sve HWCAP_SVE

static void require(const char *name, unsigned long bit) {
    if (!(getauxval(AT_HWCAP) & bit)) {
        fprintf(stderr, "this processor lacks the %s extension\n", name);
        exit(EXIT_SKIPPED);
    }
}

static __attribute__((constructor)) void check_features(void) {
#define X(name) require(#name, HWCAP_OF_##name);
    LB_REQUIRES
}
