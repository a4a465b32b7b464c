/* What the two files of the MRC back end share. */
#ifndef MRC_BACK_END_H
#define MRC_BACK_END_H

#include <mrc.h>

#include "agent.h"

extern struct mrc_context *mrc;

/* mrc_controller.c */
void open_controller(void);
void print_controller_features(FILE *profile), print_controller_parameters(FILE *profile);
void call_controller(void), report_ev_events(void), forget_profiles(void);

#endif
