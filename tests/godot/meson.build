programs = ['convert', 'read', 'write_tile_sets']
