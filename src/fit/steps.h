/* The steps of tw_fit_run that come before and after the tables of passes. */
#ifndef TW_FIT_STEPS_H
#define TW_FIT_STEPS_H

#include "fit/fit.h"

/* Keeps the one map that the options name, and refuses several if the target holds one. */
bool tw_fit_select_maps(tw_fit *fit);

/* Frees the layers that hold more than their definitions allow, and reports what else differs. */
void tw_fit_settle_misfits(tw_fit *fit);

/* Where the target holds templates, only the instances that edits have taken too far from them. */
bool tw_fit_detach_templates(tw_fit *fit);

bool tw_fit_unlink_tilesets(tw_fit *fit);
bool tw_fit_drop_foreign_extras(tw_fit *fit);

/* Leaves only the extras that the target does not store. */
bool tw_fit_keep_foreign(tw_fit *fit, const tw_extra **extras);

#endif
