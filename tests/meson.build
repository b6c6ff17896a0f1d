support = declare_dependency(
  dependencies: [cmocka, tileweave_dep, dependencies, dependency('threads')],
  include_directories: [all_headers, include_directories('support')],
  link_with: static_library(
    'support',
    'support/building.c',
    'support/differences.c',
    'support/support.c',
    is_windows ? 'support/support_windows.c' : 'support/support_posix.c',
    system_program_source,
    c_args: [
      '-DFIXTURES="@0@"'.format(meson.project_source_root() / 'fixtures'),
      '-Wno-missing-field-initializers',
    ],
    dependencies: [cmocka, tileweave_dep],
    include_directories: all_headers,
  ),
)

# Each folder sets `programs` to the names of its test_NAME.c files, and may set `helpers` to
# files that they all share and `arguments` to the compiler's. Tests find the tileweave program in
# $TILEWEAVE. The slowest area goes first.
areas = [
  'stress',
  'base',
  'model',
  'record',
  'image',
  'rules',
  'common',
  'tiled',
  'ldtk',
  'twm',
  'rpgxml',
  'unity',
  'godot',
  'brush',
  'fit',
  'tiled/fit',
  'ldtk/fit',
  'tiled/restore',
  'ldtk/restore',
  'frozen',
  'draw',
  'query',
  'edit',
  'diff',
  'merge',
  'api',
  'text',
  'cli',
  'saving',
  'fuzz',
]

# The format families that an area, or one of its programs, needs. The others need them all.
needed_families = {
  'base/codec': [],
  'base/outputs': [],
  'base/text': [],
  'brush/kinds': [],
  'brush/paint': [],
  'draw': ['tiled'],
  'godot': ['godot'],
  'godot/convert': ['tiled', 'godot'],
  'godot/write_scenes': ['tiled', 'ldtk', 'godot'],
  'godot/write_tile_sets': ['tiled', 'ldtk', 'godot'],
  'image': [],
  'ldtk': ['ldtk'],
  'ldtk/fit': ['tiled', 'ldtk'],
  'model/cell': [],
  'model/model': [],
  'record': [],
  'rules': [],
  'tiled': ['tiled'],
  'tiled/fit': ['tiled'],
  'twm': ['twm'],
  'twm/file': ['twm', 'tiled'],
}

# These bake pictures, or run rules that look at their tiles' pixels.
needing_libpng = ['cli/commands', 'edit/saving', 'godot/convert', 'godot/write_scenes', 'ldtk/write', 'text/locale']
needing_libpng += ['godot/write_tile_sets']

# These go through a sample of every format, Unity's among them.
needing_libyaml = ['text/locale', 'text/mishaps', 'text/saved']

# These are slow, so they form a suite that a run can leave out.
failing_allocations = ['stress/calls', 'stress/formats']

# In a build for coverage, the other tests and the program that they run meet failed allocations too.
retrying = []
tested_program = has_program ? program : []
if get_option('b_coverage') and host_machine.system() == 'linux' and has_program
  subdir('stress/retry')
endif

# These have their own versions of some of the library's files, so they cannot link all of it.
replacing_files = ['stress', 'fit/audit']

foreach area : areas
  programs = []
  helpers = []
  arguments = []
  subdir(area)
  arguments = ['-Wno-unused-parameter', '-Wno-missing-field-initializers', arguments]
  shared_code = helpers.length() == 0 ? [] : static_library(
    area.underscorify() + '_helpers',
    helpers,
    build_by_default: false,
    c_args: arguments,
    dependencies: support,
  )
  foreach name : programs
    can_run = libpng.found() or area / name not in needing_libpng
    can_run = can_run and (libyaml.found() or area / name not in needing_libyaml)
    foreach family : needed_families.get(area / name, needed_families.get(area, families))
      can_run = can_run and (has_all_families or family in wanted_families)
    endforeach
    if not can_run
      continue
    endif
    is_retried = area not in replacing_files and area / name not in replacing_files
    test(
      name,
      executable(
        'test_@0@_@1@'.format(area.underscorify(), name),
        area / 'test_@0@.c'.format(name),
        c_args: arguments,
        dependencies: [is_retried ? retrying : [], support],
        link_whole: shared_code,
      ),
      suite: [area.underscorify(), area / name in failing_allocations ? 'allocations' : []],
      timeout: 300,
      depends: tested_program,
      env: {'TILEWEAVE': has_program ? tested_program.full_path() : ''},
    )
  endforeach
endforeach

if is_variable('program') and host_machine.system() == 'linux'
  subdir('bench')
endif
