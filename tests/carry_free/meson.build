programs = ['trips', 'tile_edits', 'object_edits', 'layout_edits']
helpers = files('../define/convert.c', 'editor.c')
