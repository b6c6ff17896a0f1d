#include "io/syntax.h"
