/* Several projects that are shipped to one folder and share its atlases. Two projects with
 * definitions cannot be one model, so each is fitted and written by itself, and they are joined
 * only while their tiles are packed. */
#ifndef TW_IO_SHIP_TOGETHER_H
#define TW_IO_SHIP_TOGETHER_H

#include "io/replacement.h"

/* Whether the options name projects beside the save's own. */
bool tw_ships_further_projects(const tw_replacement *save);

/* In place of tw_fit_and_write and tw_shipping_decide. */
bool tw_ship_together(tw_replacement *save, tw_project *copy);

#endif
