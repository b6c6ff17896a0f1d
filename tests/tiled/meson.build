programs = ['cells', 'errors', 'features', 'links', 'old', 'properties', 'worlds', 'xml']
helpers = files('maps.c')
