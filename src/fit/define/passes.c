#include "fit/fit.h"

const tw_fit_pass tw_define_passes[] = {{0}};
