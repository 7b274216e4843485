/* Feeds the tracker. It is used only with the option `track`. */
#ifndef XMEGA_TRACKING_H
#define XMEGA_TRACKING_H

/* After start_metering. */
void start_tracking(void);

/* Takes the place of update_metering, and calls it when the tracker has caught up. */
void update_tracking(void);

#endif
