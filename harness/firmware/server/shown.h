/* What the firmware can tell a meter's tracker of a stretch of memory. A meter sees addresses and
 * no values, so each message is four loads by one labelled instruction: of a table's start, of its
 * entry for the kind, and of the stretch's first and last bytes. */
#ifndef LB_SHOWN_H
#define LB_SHOWN_H

typedef enum {
    LB_SHOW_STACK,     /* all that the next operation may use as such */
    LB_SHOW_SLOTS,     /* where its buffers and their guards lie */
    LB_SHOW_INPUT,     /* a buffer that it may only read */
    LB_SHOW_OUTPUT,    /* one that it may also write */
    LB_SHOW_CONVERTED, /* one that is also written outside the region, where nothing is tracked */
    LB_SHOW_RECEIVED,  /* bytes that have just come from the host */
    LB_SHOW_SENDING,   /* bytes that are about to go there */
    LB_SHOW_PUBLIC,    /* crypto_declassify */
    LB_SHOW_KINDS
} lb_shown;

#endif
