/* Fitting for a format of the user's own, whose list may be any set of features. */
#ifndef TW_FIT_OWN_H
#define TW_FIT_OWN_H

#include "fit/fit.h"

/* In place of tw_fit_run. Bakes what it can, and reports the rest as lost. */
bool tw_fit_run_own(tw_fit *fit);

/* Gives each tile layer one tileset, by adding layers. Those with placed tiles stay whole. */
bool tw_split_by_tileset(tw_fit *fit);

/* Reports as lost each use that the project still makes of a feature that the target lacks. */
bool tw_report_unheld(tw_fit *fit);

#endif
