programs = ['query', 'collision', 'edit', 'cells', 'memory', 'custom', 'table', 'random']
helpers = files('building.c', 'samples.c', 'random.c')
