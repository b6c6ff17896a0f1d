programs = [
  'cells', 'errors', 'features', 'find_project', 'layout', 'links', 'odd_values', 'old', 'project',
  'properties', 'worlds', 'xml',
]
helpers = files('maps.c')
