programs = [
  'query',
  'collision',
  'edit',
  'cells',
  'saving_edits',
  'memory',
  'custom',
  'table',
  'random',
  'contract',
]
helpers = files('building.c', 'samples.c', 'random.c')
