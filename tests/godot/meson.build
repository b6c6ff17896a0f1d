programs = ['convert', 'home', 'home_merges', 'read', 'write_scenes', 'write_tile_sets']
