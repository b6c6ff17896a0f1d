example = {'c_args': strict_warnings, 'implicit_include_directories': false}
executable('load', 'load.c', dependencies: offered_dep, kwargs: example)
executable('custom_format', 'custom_format.c', dependencies: offered_dep, kwargs: example)

sdl = dependency('sdl2', version: '>= 2.0.18', include_type: 'system', required: get_option('examples'))
if sdl.found()
  subdir('viewer')
  subdir('game')
endif
