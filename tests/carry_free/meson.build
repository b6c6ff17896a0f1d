programs = ['trips', 'tile_edits', 'object_edits', 'layout_edits', 'far', 'many']
helpers = files('../define/convert.c', 'budget.c', 'editor.c')
