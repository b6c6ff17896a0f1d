programs = ['read', 'fields', 'versions', 'errors', 'write', 'files']
helpers = files('sample.c')
