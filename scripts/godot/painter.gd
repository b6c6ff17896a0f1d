## Paints a block with each terrain, as the editor's Connect mode does. painting.py judges it.
extends RefCounted

const SIDE := 8
const BLOCK := Rect2i(2, 2, 4, 4)
const MOST_GROUNDS := 3

## Clockwise from the top side, as in a Wang tile.
const SQUARE_BITS: Array[TileSet.CellNeighbor] = [
	TileSet.CELL_NEIGHBOR_TOP_SIDE,
	TileSet.CELL_NEIGHBOR_TOP_RIGHT_CORNER,
	TileSet.CELL_NEIGHBOR_RIGHT_SIDE,
	TileSet.CELL_NEIGHBOR_BOTTOM_RIGHT_CORNER,
	TileSet.CELL_NEIGHBOR_BOTTOM_SIDE,
	TileSet.CELL_NEIGHBOR_BOTTOM_LEFT_CORNER,
	TileSet.CELL_NEIGHBOR_LEFT_SIDE,
	TileSet.CELL_NEIGHBOR_TOP_LEFT_CORNER,
]
const ISOMETRIC_BITS: Array[TileSet.CellNeighbor] = [
	TileSet.CELL_NEIGHBOR_TOP_RIGHT_SIDE,
	TileSet.CELL_NEIGHBOR_RIGHT_CORNER,
	TileSet.CELL_NEIGHBOR_BOTTOM_RIGHT_SIDE,
	TileSet.CELL_NEIGHBOR_BOTTOM_CORNER,
	TileSet.CELL_NEIGHBOR_BOTTOM_LEFT_SIDE,
	TileSet.CELL_NEIGHBOR_LEFT_CORNER,
	TileSet.CELL_NEIGHBOR_TOP_LEFT_SIDE,
	TileSet.CELL_NEIGHBOR_TOP_CORNER,
]


static func bits_of(tile_set: TileSet) -> Array[TileSet.CellNeighbor]:
	return SQUARE_BITS if tile_set.tile_shape == TileSet.TILE_SHAPE_SQUARE else ISOMETRIC_BITS


## The terrain at each of the eight bits, or -1. It is empty for a tile that is in no terrain set.
static func pattern_of(tile_set: TileSet, data: TileData) -> Array:
	if not data or data.terrain_set < 0 or tile_set.tile_shape > TileSet.TILE_SHAPE_ISOMETRIC:
		return []
	return bits_of(tile_set).map(
		func(bit: TileSet.CellNeighbor) -> int:
			var is_in_use := data.is_valid_terrain_peering_bit(bit)
			return data.get_terrain_peering_bit(bit) if is_in_use else -1
	)


static func terrain_names(tile_set: TileSet, data: TileData) -> Array:
	return pattern_of(tile_set, data).map(
		func(terrain: int) -> Variant:
			return tile_set.get_terrain_name(data.terrain_set, terrain) if terrain >= 0 else null
	)


static func paint_all(top: Node) -> Array:
	var tile_sets := {}
	for layer: TileMapLayer in top.find_children("*", "TileMapLayer", true, false):
		if layer.tile_set and layer.tile_set.tile_shape <= TileSet.TILE_SHAPE_ISOMETRIC:
			tile_sets[layer.tile_set] = true
	var paintings := []
	for tile_set: TileSet in tile_sets:
		for terrain_set: int in tile_set.get_terrain_sets_count():
			var tiles := tiles_by_pattern(tile_set, terrain_set)
			for terrain: int in tile_set.get_terrains_count(terrain_set):
				paintings.append({
					"name": tile_set.get_terrain_name(terrain_set, terrain),
					"terrain": terrain,
					"mode": tile_set.get_terrain_set_mode(terrain_set),
					"patterns": tiles.keys(),
					"attempts": paint_on_grounds(tile_set, terrain_set, terrain, tiles),
				})
	return paintings


## One tile for each pattern, as the arguments of set_cell.
static func tiles_by_pattern(tile_set: TileSet, terrain_set: int) -> Dictionary:
	var tiles := {}
	for source: int in tile_set.get_source_count():
		var id := tile_set.get_source_id(source)
		var atlas := tile_set.get_source(id) as TileSetAtlasSource
		for tile: int in atlas.get_tiles_count() if atlas else 0:
			var place := atlas.get_tile_id(tile)
			for index: int in atlas.get_alternative_tiles_count(place):
				var alternative := atlas.get_alternative_tile_id(place, index)
				var data := atlas.get_tile_data(place, alternative)
				if data.terrain_set == terrain_set:
					tiles.get_or_add(pattern_of(tile_set, data), [id, place, alternative])
	return tiles


static func terrains_in(pattern: Array) -> Array:
	var found := {}
	for terrain: int in pattern:
		if terrain >= 0:
			found[terrain] = true
	return found.keys()


## That of a tile which has one terrain all round. The sides are the even bits.
static func whole_pattern(mode: TileSet.TerrainMode, terrain: int) -> Array:
	var side := -1 if mode == TileSet.TERRAIN_MODE_MATCH_CORNERS else terrain
	var corner := -1 if mode == TileSet.TERRAIN_MODE_MATCH_SIDES else terrain
	return [side, corner, side, corner, side, corner, side, corner]


## Paints on nothing, and on other terrains that some tile joins with this one.
static func paint_on_grounds(
	tile_set: TileSet, terrain_set: int, terrain: int, tiles: Dictionary
) -> Array:
	var grounds := {-1: []}
	for pattern: Array in tiles:
		var found := terrains_in(pattern)
		if found.size() != 2 or terrain not in found or grounds.size() > MOST_GROUNDS:
			continue
		var other: int = found[0] + found[1] - terrain
		var whole := whole_pattern(tile_set.get_terrain_set_mode(terrain_set), other)
		if tiles.has(whole):
			grounds[other] = tiles[whole]
	return grounds.keys().map(
		func(ground: int) -> Dictionary:
			var rows := paint(tile_set, terrain_set, terrain, grounds[ground])
			return {"ground": ground, "rows": rows}
	)


static func paint(tile_set: TileSet, terrain_set: int, terrain: int, ground: Array) -> Array:
	var layer := TileMapLayer.new()
	layer.tile_set = tile_set
	var rows := []
	var block: Array[Vector2i] = []
	var first := Vector2i.ZERO
	for y: int in SIDE:
		rows.append([])
		var cell := first
		for x: int in SIDE:
			rows[y].append(cell)
			if ground:
				layer.set_cell(cell, ground[0], ground[1], ground[2])
			if BLOCK.has_point(Vector2i(x, y)):
				block.append(cell)
			cell = layer.get_neighbor_cell(cell, bits_of(tile_set)[2])
		first = layer.get_neighbor_cell(first, bits_of(tile_set)[4])
	layer.set_cells_terrain_connect(block, terrain_set, terrain, false)
	for row: Array in rows:
		for x: int in SIDE:
			row[x] = pattern_of(tile_set, layer.get_cell_tile_data(row[x]))
	layer.free()
	return rows
