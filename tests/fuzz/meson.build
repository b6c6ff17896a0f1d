programs = ['replay']
helpers = files('bundle.c', 'edits.c', 'memory_files.c', 'seeds.c', 'targets.c')

# scripts/fuzz builds this with Clang. libFuzzer is to follow the library's coverage alone.
executable(
  'fuzzer',
  [helpers, 'fuzzer.c', 'mutate.c', 'mutate_godot.c', 'mutate_record.c', 'mutate_text.c'],
  build_by_default: false,
  c_args: [
    '-DFIXTURES="@0@"'.format(meson.project_source_root() / 'fixtures'),
    '-Wno-unused-parameter',
    '-Wno-missing-field-initializers',
    compiler.get_id() == 'clang' ? '-fno-sanitize=fuzzer-no-link' : [],
  ],
  dependencies: [tileweave_dep, dependencies],
  include_directories: all_headers,
  link_args: '-fsanitize=fuzzer',
)
