sources += files('passes.c')
