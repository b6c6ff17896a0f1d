sources += files(
  'cells.c',
  'collider.c',
  'collision.c',
  'find.c',
  'merge_solids.c',
  'outlines.c',
  'position.c',
  'properties.c',
  'rectangles.c',
  'shapes.c',
  'solids.c',
  'sweep.c',
)
