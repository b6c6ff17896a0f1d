executable(
  'viewer',
  ['draw.c', 'main.c', 'textures.c'],
  dependencies: [offered_dep, sdl, sdl_image, math],
  kwargs: example,
)
