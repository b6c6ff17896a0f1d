/* The key tables of the project and its levels, and LDtk's names for the model's choices. */
#include "base/text.h"
#include "ldtk/key_rows.h"

const char *const tw_ldtk_layouts[] = {"Free", "GridVania", "LinearHorizontal", "LinearVertical",
                                       NULL};
const char *const tw_ldtk_entity_fills[] = {
    "Stretch",         "FitInside",         "Cover",     "Repeat",
    "FullSizeCropped", "FullSizeUncropped", "NineSlice", NULL};
const char *const tw_ldtk_background_fills[] = {"CoverDirty", "Contain",  "Cover",
                                                "Repeat",     "Unscaled", NULL};

const tw_ldtk_field_type tw_ldtk_field_types[] = {
    [TW_VALUE_STRING] = {"F_String", "String", "V_String"},
    [TW_VALUE_INT] = {"F_Int", "Int", "V_Int"},
    [TW_VALUE_FLOAT] = {"F_Float", "Float", "V_Float"},
    [TW_VALUE_BOOL] = {"F_Bool", "Bool", "V_Bool"},
    [TW_VALUE_COLOR] = {"F_Color", "Color", "V_Int"},
    [TW_VALUE_FILE] = {"F_Path", "FilePath", "V_String"},
    [TW_VALUE_REFERENCE] = {"F_EntityRef", "EntityRef", "V_String"},
    [TW_VALUE_POINT] = {"F_Point", "Point", "V_String"},
    [TW_VALUE_PICTURE] = {"F_Tile", "Tile", "V_String"},
};

#define OWNER tw_project
const tw_ldtk_key tw_ldtk_project_keys[] = {
    {CODED("__header__")},
    {SCALAR("iid", STRING, iid)},
    {CODED("jsonVersion")},
    {CODED("appBuildId")},
    {SCALAR("nextUid", INT, next_uid)},
    {SETTING("identifierStyle", "\"Free\""), .if_absent = "\"Capitalize\""},
    {CODED("toc")},
    {CODED("worldLayout")},
    {CODED("worldGridWidth")},
    {CODED("worldGridHeight")},
    {CODED("defaultLevelWidth")},
    {CODED("defaultLevelHeight")},
    {SETTING("defaultPivotX", "0")},
    {SETTING("defaultPivotY", "0")},
    {CODED("defaultGridSize")},
    {SETTING("defaultEntityWidth", "16")},
    {SETTING("defaultEntityHeight", "16")},
    {SETTING("bgColor", "\"#40465B\"")},
    {CODED("defaultLevelBgColor")},
    {SETTING("minifyJson", "false")},
    {SETTING("externalLevels", "false")},
    {SETTING("exportTiled", "false")},
    {SETTING("simplifiedExport", "false")},
    {CODED("imageExportMode"), .old_name = "exportPng"},
    {SETTING("exportLevelBg", "true")},
    {SETTING("pngFilePattern", "null")},
    {SETTING("backupOnSave", "false")},
    {SETTING("backupLimit", "10")},
    {SETTING("backupRelPath", "null")},
    {SETTING("levelNamePattern", "\"Level_%idx\"")},
    {SETTING("tutorialDesc", "null")},
    {SETTING("customCommands", "[]")},
    {CODED("flags"), .old_name = "advancedOptionFlags"},
    {CODED("defs")},
    {CODED("levels")},
    {CODED("worlds")},
    {CODED("dummyWorldIid")},
    {END},
};
#undef OWNER

const tw_ldtk_key tw_ldtk_defs_keys[] = {
    {CODED("layers")},
    {CODED("entities")},
    {CODED("tilesets")},
    {CODED("enums")},
    {CODED("externalEnums")},
    {CODED("levelFields")},
    {END},
};

#define OWNER tw_world
const tw_ldtk_key tw_ldtk_world_keys[] = {
    {SCALAR("iid", STRING, iid)},
    {SCALAR("identifier", STRING, name)},
    {CODED("defaultLevelWidth")},
    {CODED("defaultLevelHeight")},
    {CODED("worldGridWidth")},
    {CODED("worldGridHeight")},
    {CODED("worldLayout")},
    {CODED("levels")},
    {END},
};
#undef OWNER

#define OWNER tw_map
const tw_ldtk_key tw_ldtk_level_keys[] = {
    {CODED("__header__")},
    {SCALAR("identifier", STRING, name)},
    {SCALAR("iid", STRING, iid)},
    {REQUIRED("uid", INT, uid)},
    {CODED("worldX")},
    {CODED("worldY")},
    {SCALAR("worldDepth", INT, world_depth)},
    {SCALAR("pxWid", INT, pixel_width)},
    {SCALAR("pxHei", INT, pixel_height)},
    {CODED("__bgColor")},
    {CODED("bgColor")},
    {SETTING("useAutoIdentifier", "false")},
    {CODED("bgRelPath")},
    {CODED("bgPos")},
    {CODED("bgPivotX")},
    {CODED("bgPivotY")},
    {CODED("__smartColor")},
    {CODED("__bgPos")},
    {CODED("externalRelPath")},
    {CODED("fieldInstances")},
    {CODED("layerInstances")},
    {CODED("__neighbours")},
    {END},
};
#undef OWNER

#define OWNER tw_layer
const tw_ldtk_key tw_ldtk_layer_keys[] = {
    {CODED("__identifier")},
    {CODED("__type")},
    {CODED("__cWid")},
    {CODED("__cHei")},
    {CODED("__gridSize")},
    {CODED("__opacity")},
    {CODED("__pxTotalOffsetX")},
    {CODED("__pxTotalOffsetY")},
    {CODED("__tilesetDefUid")},
    {CODED("__tilesetRelPath")},
    {SCALAR("iid", STRING, iid)},
    {CODED("levelId")},
    {CODED("layerDefUid"), .old_name = "layerDefId"},
    {CODED("pxOffsetX")},
    {CODED("pxOffsetY")},
    {SCALAR("visible", BOOL, is_visible)},
    {MEMBER("optionalRules", INTS, optional_rules)},
    {CODED("intGridCsv")},
    {CODED("autoLayerTiles")},
    {SCALAR("seed", INT, seed)},
    {CODED("overrideTilesetUid")},
    {CODED("gridTiles")},
    {CODED("entityInstances")},
    {CODED("intGrid")},
    {OBSOLETE("autoTiles")},
    {END},
};
#undef OWNER

#define OWNER tw_object
const tw_ldtk_key tw_ldtk_entity_keys[] = {
    {CODED("__identifier")},
    {CODED("__grid")},
    {CODED("__pivot")},
    {CODED("__tags")},
    {CODED("__tile")},
    {CODED("__smartColor")},
    {SCALAR("iid", STRING, iid)},
    {WHOLE("width", width)},
    {WHOLE("height", height)},
    {CODED("defUid"), .old_name = "defId"},
    {CODED("px")},
    {CODED("fieldInstances")},
    {CODED("__worldX")},
    {CODED("__worldY")},
    {OBSOLETE("x")},
    {OBSOLETE("y")},
    {OBSOLETE("__cx")},
    {OBSOLETE("__cy")},
    {END},
};
#undef OWNER

const tw_ldtk_key tw_ldtk_field_keys[] = {
    {CODED("__identifier")},
    {CODED("__type")},
    {CODED("__value")},
    {CODED("__tile")},
    {CODED("defUid"), .old_name = "defId"},
    {CODED("realEditorValues"), .old_name = "realEditorValue"},
    {END},
};

bool tw_ldtk_is_known_key(const tw_ldtk_key *keys, const char *name)
{
    for (const tw_ldtk_key *key = keys; key->name; key++)
        if (tw_equal(key->name, name) || (key->old_name && tw_equal(key->old_name, name)))
            return true;
    return false;
}

const char *tw_ldtk_layer_type(const tw_layer_def *definition)
{
    if (definition->kind == TW_LAYER_VALUES)
        return "IntGrid";
    if (definition->kind == TW_LAYER_OBJECTS)
        return "Entities";
    return definition->is_automatic ? "AutoLayer" : "Tiles";
}
