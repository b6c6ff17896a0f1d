programs = ['cache', 'contract', 'custom', 'memory']
