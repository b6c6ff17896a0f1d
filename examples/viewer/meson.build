executable(
  'viewer',
  ['draw.c', 'main.c', 'textures.c'],
  dependencies: [tileweave_dep, sdl, sdl_image, math],
  kwargs: example,
)
