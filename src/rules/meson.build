sources += files('apply.c', 'chance.c', 'match.c')
