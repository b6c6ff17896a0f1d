#include "fit/define/passes.h"

const tw_fit_pass tw_define_passes[] = {
    {TW_FEATURE_FREE_NAMES, tw_assign_ids},
    {0},
};
