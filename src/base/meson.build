sources += files(
  'arena.c',
  'base64.c',
  'buffer.c',
  'compression.c',
  'disk.c',
  'input.c',
  'job.c',
  'ledger.c',
  'notes.c',
  'options.c',
  'outputs.c',
  'path.c',
  'root.c',
  'stream.c',
  'table.c',
  'text.c',
)
sources += files(is_windows ? 'system_windows.c' : 'system_posix.c')
