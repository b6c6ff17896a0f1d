example = {'c_args': strict_warnings, 'implicit_include_directories': false}
executable('load', 'load.c', dependencies: tileweave_dep, kwargs: example)
