drawing = files('draw.c', 'textures.c')
executable(
  'viewer',
  [drawing, 'main.c'],
  dependencies: [offered_dep, sdl, math],
  kwargs: example,
)
