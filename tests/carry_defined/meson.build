programs = ['trips', 'tiles', 'entities', 'levels']
helpers = files('trip.c')
