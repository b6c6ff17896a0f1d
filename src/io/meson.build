sources += files(
  'custom.c',
  'features.c',
  'levels.c',
  'load.c',
  'memory.c',
  'registry.c',
  'save.c',
  'share.c',
)
