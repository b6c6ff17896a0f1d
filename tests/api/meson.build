programs = [
  'query',
  'collision',
  'edit',
  'cells',
  'saving_edits',
  'memory',
  'custom',
  'holds',
  'table',
  'random',
  'contract',
]
helpers = files('building.c', 'samples.c', 'random.c')
