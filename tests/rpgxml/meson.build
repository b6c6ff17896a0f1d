programs = ['read', 'write', 'rpgmaker']
helpers = files('maps.c')

executable(
  'measure_shapes',
  'measure_shapes.c',
  build_by_default: false,
  dependencies: [tileweave_dep, dependencies],
  include_directories: all_headers,
)
