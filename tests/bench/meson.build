bench_arguments = [program, meson.project_source_root() / 'fixtures']
speed_arguments = []

# Without libtiled, the rows that compare with it show our own figures only.
qt = dependency('Qt5Gui', method: 'pkg-config', required: false, include_type: 'system')
libtiled = compiler.find_library('tiled', required: false)
if qt.found() and libtiled.found() and add_languages('cpp', required: false, native: false)
  speed_arguments += executable(
    'libtiled_load',
    'libtiled_load.cpp',
    build_by_default: false,
    cpp_args: '-fPIC',
    dependencies: [qt, libtiled],
  )
endif

foreach name, own_sources : {'speed': [], 'growth': ['dimensions.c', 'pattern.c']}
  benchmark(
    name,
    executable(
      'bench_' + name,
      [name + '.c', 'inputs.c', 'measure.c', own_sources],
      build_by_default: false,
      c_args: ['-Wno-unused-parameter', '-Wno-missing-field-initializers'],
      dependencies: [tileweave_dep, dependencies],
      include_directories: all_headers,
    ),
    args: bench_arguments + (name == 'speed' ? speed_arguments : []),
    timeout: 1800,
  )
endforeach

foreach name : ['drawing', 'streaming']
  benchmark(
    name,
    executable(
      'bench_' + name,
      [name + '.c', 'measure.c'],
      build_by_default: false,
      c_args: ['-Wno-unused-parameter', '-Wno-missing-field-initializers'],
      dependencies: [tileweave_dep, dependencies],
      include_directories: all_headers,
    ),
  )
endforeach
