#include "base/mishap.h"
