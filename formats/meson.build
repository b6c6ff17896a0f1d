subdir('common')
subdir('tiled')
subdir('ldtk')
