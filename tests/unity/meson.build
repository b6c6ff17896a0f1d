if libyaml.found()
  programs = ['scenes', 'damage', 'rpg']
  helpers = files('../cli/program.c', 'project.c')

  executable(
    'measure_brushes',
    'measure_brushes.c',
    build_by_default: false,
    dependencies: [tileweave_dep, dependencies],
    include_directories: all_headers,
  )
endif
