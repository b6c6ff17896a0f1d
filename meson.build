project(
  'tileweave',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=c11', 'warning_level=3', 'buildtype=debugoptimized'],
)

compiler = meson.get_compiler('c')
add_project_arguments('-D_XOPEN_SOURCE=700', '-D_DARWIN_C_SOURCE', language: 'c')
strict_warnings = compiler.get_supported_arguments(
  '-Wcast-qual',
  '-Wconversion',
  '-Wformat=2',
  '-Wmissing-prototypes',
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wundef',
  '-Wvla',
  '-Wwrite-strings',
  # Tables leave their trailing members at zero.
  '-Wno-missing-field-initializers',
)

zstd = dependency('libzstd', required: get_option('zstd'))
libdeflate = dependency('libdeflate', required: get_option('libdeflate'))
spng = dependency('spng', required: get_option('spng'))
libyaml = dependency('yaml-0.1', required: get_option('libyaml'))
dependencies = [
  dependency('libxml-2.0', include_type: 'system'),
  dependency('libcjson', include_type: 'system'),
  dependency('zlib'),
  dependency('threads'),
  compiler.find_library('m', required: false),
  zstd,
  libdeflate,
  spng,
  libyaml,
]

# Each folder adds its files to `sources`, and each format family its tw_format values to `formats`.
sources = []
formats = []
subdir('src')
subdir('formats')

format_entries = []
foreach name : formats
  format_entries += 'X(tw_@0@_format)'.format(name)
endforeach
configure_file(
  output: 'config.h',
  configuration: {
    'TW_VERSION': '"@0@"'.format(meson.project_version()),
    'TW_EACH_FORMAT(X)': ' '.join(format_entries),
    'TW_HAS_ZSTD': zstd.found().to_int(),
    'TW_HAS_LIBDEFLATE': libdeflate.found().to_int(),
    'TW_HAS_SPNG': spng.found().to_int(),
    'TW_HAS_LIBYAML': libyaml.found().to_int(),
  },
)

public_headers = include_directories('include')
all_headers = include_directories('.', 'include', 'src', 'formats')
libraries = both_libraries(
  'tileweave',
  sources,
  c_args: strict_warnings,
  dependencies: dependencies,
  gnu_symbol_visibility: 'hidden',
  include_directories: all_headers,
  version: meson.project_version(),
)
tileweave_dep = declare_dependency(
  include_directories: public_headers,
  link_with: libraries.get_static_lib(),
)

cli_sources = []
subdir('src/cli')
if cli_sources.length() > 0
  program = executable(
    'tileweave',
    cli_sources,
    c_args: strict_warnings,
    dependencies: [tileweave_dep, dependencies],
    implicit_include_directories: false,
  )
endif

cmocka = dependency('cmocka', required: get_option('tests'))
if cmocka.found()
  subdir('tests')
endif
