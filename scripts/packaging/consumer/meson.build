# A user's project, for scripts/check-package, which adds load.c and subprojects/tileweave.wrap.
project('game', 'c')
executable('load', 'load.c', dependencies: dependency('tileweave'))
