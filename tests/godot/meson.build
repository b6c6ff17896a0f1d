programs = ['convert', 'home', 'home_merges', 'nodes', 'read', 'write_scenes', 'write_tile_sets']
