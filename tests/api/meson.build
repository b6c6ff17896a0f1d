programs = ['query', 'collision', 'edit', 'cells', 'memory', 'custom', 'table', 'random', 'contract']
helpers = files('building.c', 'samples.c', 'random.c')
