programs = ['cache', 'contract', 'custom', 'index', 'memory']
