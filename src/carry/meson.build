subdir('defined')
subdir('free')
