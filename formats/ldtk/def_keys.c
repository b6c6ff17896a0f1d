/* The key tables of definitions. */
#include "ldtk/key_rows.h"

static const char checkers[] = "None|Horizontal|Vertical";
static const char tile_modes[] = "Single|Stamp";

#define OWNER tw_tileset
const tw_ldtk_key tw_ldtk_tileset_keys[] = {
    {CODED("__cWid")},
    {CODED("__cHei")},
    {SCALAR("identifier", STRING, name), .old_name = "name"},
    {REQUIRED("uid", INT, uid)},
    {CODED("relPath"), .old_name = "path"},
    {SETTING("embedAtlas", "null")},
    {CODED("pxWid")},
    {CODED("pxHei")},
    {SCALAR("tileGridSize", INT, tile_width)},
    {SCALAR("spacing", INT, spacing)},
    {SCALAR("padding", INT, margin)},
    {MEMBER("tags", STRINGS, tags)},
    {CODED("tagsSourceEnumUid"), .old_name = "metaDataEnumUid"},
    {CODED("enumTags"), .old_name = "metaDataEnumValues"},
    {CODED("customData")},
    {SETTING("savedSelections", "[]")},
    {CACHE("cachedPixelData", "null")},
    {OBSOLETE("opaqueTiles")},
    {END},
};
#undef OWNER

#define OWNER tw_enum
const tw_ldtk_key tw_ldtk_enum_keys[] = {
    {SCALAR("identifier", STRING, name)},
    {REQUIRED("uid", INT, uid)},
    {CODED("values")},
    {CODED("iconTilesetUid")},
    {CODED("externalRelPath")},
    {CACHE("externalFileChecksum", "null")},
    {MEMBER("tags", STRINGS, tags)},
    {END},
};
#undef OWNER

#define OWNER tw_enum_value
const tw_ldtk_key tw_ldtk_enum_value_keys[] = {
    {REQUIRED("id", STRING, name)},
    {MEMBER("tileRect", PICTURE, picture)},
    {CODED("color")},
    {OBSOLETE("tileId")},
    {OBSOLETE("__tileSrcRect")},
    {END},
};
#undef OWNER

#define OWNER tw_class
const tw_ldtk_key tw_ldtk_entity_def_keys[] = {
    {REQUIRED("identifier", STRING, name), .old_name = "name"},
    {REQUIRED("uid", INT, uid)},
    {MEMBER("tags", STRINGS, tags)},
    {SETTING("exportToToc", "false")},
    {SETTING("allowOutOfBounds", "true"), .if_absent = "false"},
    {SETTING("doc", "null")},
    {SCALAR("width", INT, width)},
    {SCALAR("height", INT, height)},
    {SETTING("resizableX", "true"), .if_absent = "false"},
    {SETTING("resizableY", "true"), .if_absent = "false"},
    {SETTING("minWidth", "null")},
    {SETTING("maxWidth", "null")},
    {SETTING("minHeight", "null")},
    {SETTING("maxHeight", "null")},
    {SETTING("keepAspectRatio", "false")},
    {CODED("tileOpacity")},
    {CODED("fillOpacity")},
    {CODED("lineOpacity")},
    {SETTING("hollow", "false")},
    {MEMBER("color", COLOR, color), .usual = "\"#94D9B3\""},
    {CODED("renderMode")},
    {SETTING("showName", "true")},
    {CODED("tilesetId")},
    {CODED("tileRenderMode")},
    {CODED("tileRect"), .old_name = "tileId"},
    {SETTING("uiTileRect", "null")},
    {MEMBER("nineSliceBorders", INTS, nine_slice)},
    {SETTING("maxCount", "0"), .old_name = "maxPerLevel"},
    {SETTING("limitScope", "\"PerLevel\"")},
    {SETTING("limitBehavior", "\"MoveLastOne\"")},
    {SCALAR("pivotX", DOUBLE, pivot.x)},
    {SCALAR("pivotY", DOUBLE, pivot.y)},
    {CODED("fieldDefs")},
    {OBSOLETE("discardExcess")},
    {END},
};
#undef OWNER

#define OWNER tw_field
const tw_ldtk_key tw_ldtk_field_def_keys[] = {
    {REQUIRED("identifier", STRING, name), .old_name = "name"},
    {SETTING("doc", "null")},
    {CODED("__type")},
    {REQUIRED("uid", INT, uid)},
    {CODED("type")},
    {SCALAR("isArray", BOOL, is_list)},
    {SCALAR("canBeNull", BOOL, is_nullable)},
    {SETTING("arrayMinLength", "null")},
    {SETTING("arrayMaxLength", "null")},
    {CODED("editorDisplayMode")},
    {SETTING("editorDisplayScale", "1")},
    {SETTING("editorDisplayPos", "\"Above\"")},
    {CODED("editorLinkStyle")},
    {SETTING("editorDisplayColor", "null")},
    {SETTING("editorAlwaysShow", "false")},
    {SETTING("editorShowInWorld", "true")},
    {SETTING("editorCutLongValues", "true")},
    {SETTING("editorTextSuffix", "null")},
    {SETTING("editorTextPrefix", "null")},
    {CODED("useForSmartColor")},
    {SETTING("exportToToc", "false")},
    {SETTING("searchable", "false")},
    {SETTING("min", "null")},
    {SETTING("max", "null")},
    {CODED("regex")},
    {SETTING("acceptFileTypes", "null")},
    {CODED("defaultOverride")},
    {SETTING("textLanguageMode", "null"), .old_name = "textLangageMode"},
    {SETTING("symmetricalRef", "false")},
    {SETTING("autoChainRef", "true")},
    {SETTING("allowOutOfLevelRef", "true")},
    {SETTING("allowedRefs", "\"Any\""), .if_absent = "\"OnlySame\""},
    {SETTING("allowedRefsEntityUid", "null")},
    {SETTING("allowedRefTags", "[]")},
    {MEMBER("tilesetUid", TILESET, tileset)},
    {END},
};
#undef OWNER

#define OWNER tw_layer_def
const tw_ldtk_key tw_ldtk_layer_def_keys[] = {
    {CODED("__type")},
    {SCALAR("identifier", STRING, name), .old_name = "name"},
    {CODED("type")},
    {REQUIRED("uid", INT, uid)},
    {SETTING("doc", "null")},
    {SETTING("uiColor", "null")},
    {SCALAR("gridSize", INT, cell_size)},
    {SETTING("guideGridWid", "0")},
    {SETTING("guideGridHei", "0")},
    {SCALAR("displayOpacity", DOUBLE, opacity)},
    {CODED("inactiveOpacity"), .old_name = "fadeInactive"},
    {SETTING("hideInList", "false")},
    {SETTING("hideFieldsWhenInactive", "true")},
    {SETTING("canSelectWhenInactive", "true")},
    {SETTING("renderInWorldView", "true")},
    {WHOLE("pxOffsetX", offset.x)},
    {WHOLE("pxOffsetY", offset.y)},
    {MEMBER("parallaxFactorX", PARALLAX, parallax.x), .old_name = "parallaxFactor"},
    {MEMBER("parallaxFactorY", PARALLAX, parallax.y), .old_name = "parallaxFactor"},
    {SCALAR("parallaxScaling", BOOL, scales_with_parallax)},
    {SETTING("requiredTags", "[]")},
    {SETTING("excludedTags", "[]")},
    {CODED("autoTilesKilledByOtherLayerUid")},
    {SETTING("uiFilterTags", "[]")},
    {SETTING("useAsyncRender", "false")},
    {CODED("intGridValues")},
    {SETTING("intGridValuesGroups", "[]")},
    {CODED("autoRuleGroups")},
    {CODED("autoSourceLayerDefUid")},
    {MEMBER("tilesetDefUid", TILESET, tileset), .old_name = "autoTilesetDefUid"},
    {SCALAR("tilePivotX", DOUBLE, tile_pivot.x)},
    {SCALAR("tilePivotY", DOUBLE, tile_pivot.y)},
    {CODED("biomeFieldUid")},
    {OBSOLETE("tilesetDefId")},
    {END},
};
#undef OWNER

#define OWNER tw_value_def
const tw_ldtk_key tw_ldtk_value_def_keys[] = {
    {SCALAR("value", UINT, value)},
    {MEMBER("identifier", OPTIONAL_NAME, name)},
    {MEMBER("color", COLOR, color), .usual = "\"#000000\""},
    {MEMBER("tile", PICTURE, picture)},
    {SCALAR("groupUid", INT, group_uid)},
    {END},
};
#undef OWNER

#define OWNER tw_rule_group
const tw_ldtk_key tw_ldtk_rule_group_keys[] = {
    {SCALAR("uid", INT, uid)},
    {SCALAR("name", STRING, name)},
    {SETTING("color", "null")},
    {SETTING("icon", "null")},
    {SCALAR("active", BOOL, is_active)},
    {SCALAR("isOptional", BOOL, is_optional)},
    {CODED("rules")},
    {SETTING("usesWizard", "false")},
    {MEMBER("requiredBiomeValues", STRINGS, biomes)},
    {CODED("biomeRequirementMode")},
    {OBSOLETE("collapsed")},
    {END},
};
#undef OWNER

#define OWNER tw_rule
const tw_ldtk_key tw_ldtk_rule_keys[] = {
    {REQUIRED("uid", INT, uid)},
    {SCALAR("active", BOOL, is_active)},
    {SCALAR("size", INT, size)},
    {CODED("tileRectsIds"), .old_name = "tileIds"},
    {SCALAR("alpha", DOUBLE, alpha)},
    {SCALAR("chance", DOUBLE, chance)},
    {SCALAR("breakOnMatch", BOOL, breaks_on_match)},
    {MEMBER("pattern", INTS, pattern)},
    {SCALAR("flipX", BOOL, flips_x)},
    {SCALAR("flipY", BOOL, flips_y)},
    {SCALAR("xModulo", INT, modulo_x)},
    {SCALAR("yModulo", INT, modulo_y)},
    {SCALAR("xOffset", INT, modulo_offset_x)},
    {SCALAR("yOffset", INT, modulo_offset_y)},
    {SCALAR("tileXOffset", INT, offset_x)},
    {SCALAR("tileYOffset", INT, offset_y)},
    {SCALAR("tileRandomXMin", INT, random_x_min)},
    {SCALAR("tileRandomXMax", INT, random_x_max)},
    {SCALAR("tileRandomYMin", INT, random_y_min)},
    {SCALAR("tileRandomYMax", INT, random_y_max)},
    {NAMED("checker", ENUM, checker, checkers)},
    {NAMED("tileMode", CHOICE, is_stamp, tile_modes)},
    {SCALAR("pivotX", DOUBLE, pivot.x)},
    {SCALAR("pivotY", DOUBLE, pivot.y)},
    {CODED("outOfBoundsValue")},
    {SETTING("invalidated", "false")},
    {SCALAR("perlinActive", BOOL, uses_noise)},
    {WHOLE("perlinSeed", noise_seed)},
    {SCALAR("perlinScale", DOUBLE, noise_scale)},
    {WHOLE("perlinOctaves", noise_octaves)},
    {END},
};
#undef OWNER
