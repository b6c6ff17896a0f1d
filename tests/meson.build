support = declare_dependency(
  dependencies: [cmocka, tileweave_dep, dependencies],
  include_directories: [all_headers, include_directories('support')],
  link_with: static_library(
    'support',
    'support/support.c',
    c_args: '-DFIXTURES="@0@"'.format(meson.project_source_root() / 'fixtures'),
    dependencies: [cmocka, tileweave_dep],
    include_directories: all_headers,
  ),
)

# Each folder sets `programs` to the names of its test_NAME.c files, and may set `helpers` to
# files that they all share. Tests find the tileweave program in $TILEWEAVE.
areas = [
  'core',
  'tiled',
  'ldtk',
  'twm',
  'rpgxml',
  'brush',
  'bake',
  'define',
  'carry_defined',
  'carry_free',
  'draw',
  'diff',
  'api',
  'cli',
]
foreach area : areas
  programs = []
  helpers = []
  subdir(area)
  foreach name : programs
    test(
      name,
      executable(
        'test_@0@_@1@'.format(area, name),
        [area / 'test_@0@.c'.format(name), helpers],
        c_args: ['-Wno-unused-parameter', '-Wno-missing-field-initializers'],
        dependencies: support,
      ),
      suite: area,
      timeout: 300,
      depends: is_variable('program') ? [program] : [],
      env: {'TILEWEAVE': meson.project_build_root() / 'tileweave'},
    )
  endforeach
endforeach
