programs = ['convert', 'read', 'write_scenes', 'write_tile_sets']
