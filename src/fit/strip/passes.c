#include "fit/fit.h"

const tw_fit_pass tw_strip_passes[] = {{0}};
