game = executable(
  'game',
  [drawing, 'main.c', 'player.c', 'script.c', 'world.c'],
  dependencies: [offered_dep, sdl, math],
  kwargs: example,
)
