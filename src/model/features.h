/* What the public headers cannot say of tw_feature, as it changes between releases. */
#ifndef TW_MODEL_FEATURES_H
#define TW_MODEL_FEATURES_H

#include <tileweave/format.h>

#define TW_FEATURE_COUNT (TW_FEATURE_FLIPPED_TILES + 1)

#endif
