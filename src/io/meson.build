sources += files(
  'custom.c',
  'features.c',
  'levels.c',
  'load.c',
  'memory.c',
  'registry.c',
  'replace.c',
  'save.c',
  'share.c',
)
