programs = ['query', 'collision', 'edit', 'cells', 'memory', 'custom']
helpers = files('building.c')
