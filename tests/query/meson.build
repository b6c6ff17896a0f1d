programs = ['query', 'collision', 'solids', 'random_solids']
