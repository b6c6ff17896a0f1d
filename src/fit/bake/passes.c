#include "fit/fit.h"

const tw_fit_pass tw_bake_passes[] = {{0}};
