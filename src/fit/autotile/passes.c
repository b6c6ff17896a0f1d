#include "fit/fit.h"

const tw_fit_pass tw_autotile_passes[] = {{0}};
