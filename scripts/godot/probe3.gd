# What probe.gd and cells.gd are for Godot 4, for the TileMap of Godot 3.
extends SceneTree

# The bits of an autotile's mask, clockwise from the top side.
const BITS := [2, 4, 32, 256, 128, 64, 8, 1]


func _initialize() -> void:
	yield(self, "idle_frame")
	paused = true
	var file := File.new()
	file.open("res://jobs.json", File.READ)
	for job in parse_json(file.get_as_text()):
		printerr("== job ", job.result)
		var result := run(job)
		file.open(job.result, File.WRITE)
		file.store_string(to_json(result))
		file.close()
	printerr("== job none")
	quit()


func run(job: Dictionary) -> Dictionary:
	var textures := []
	for path in job.images:
		textures.append(load_without_import(path))
	var packed: PackedScene = load(job.scene)
	var scene: Node = packed.instance() if packed else null
	if not scene:
		return {}
	freeze(scene)
	root.add_child(scene)
	var result := {"layers": [], "sprites": []}
	add_node(scene, result)
	scene.free()
	return result


func load_without_import(path: String) -> Texture:
	var image := Image.new()
	if image.load(ProjectSettings.globalize_path(path)) != OK:
		image.create(4096, 4096, false, Image.FORMAT_LA8)
	var texture := ImageTexture.new()
	texture.create_from_image(image, 0)
	texture.take_over_path(path)
	return texture


func freeze(node: Node) -> void:
	if node is AnimationPlayer:
		node.autoplay = ""
	if node is Camera2D:
		node.current = false
	for child in node.get_children():
		freeze(child)


func add_node(node: Node, result: Dictionary) -> void:
	if node is TileMap:
		result.layers.append(describe_layer(node))
	elif node is Sprite and node.texture:
		var region: Rect2 = Rect2(Vector2.ZERO, node.texture.get_size())
		region = node.region_rect if node.region_enabled else region
		region.size /= Vector2(node.hframes, node.vframes)
		region.position += region.size * node.frame_coords
		result.sprites.append(describe_sprite(node, node.texture, region))
	elif node is AnimatedSprite and node.frames and node.frames.has_animation(node.animation):
		var first: Texture = node.frames.get_frame(node.animation, 0)
		if first:
			var whole := Rect2(Vector2.ZERO, first.get_size())
			result.sprites.append(describe_sprite(node, first, whole))
	for child in node.get_children():
		add_node(child, result)


func opacity_of(item: CanvasItem) -> float:
	var opacity := item.self_modulate.a
	var above: Node = item
	while above is CanvasItem:
		opacity *= above.modulate.a
		above = above.get_parent()
	return opacity if item.is_visible_in_tree() else 0.0


func describe_part(texture: Texture, region: Rect2) -> Array:
	if texture is AtlasTexture and texture.atlas:
		region.position += texture.region.position
		return describe_part(texture.atlas, region)
	return [texture.resource_path] + corners([region.position])[0] + corners([region.size])[0]


func describe_sprite(sprite: Node2D, texture: Texture, region: Rect2) -> Dictionary:
	var picture := Transform2D.FLIP_X if sprite.flip_h else Transform2D.IDENTITY
	picture *= Transform2D.FLIP_Y if sprite.flip_v else Transform2D.IDENTITY
	picture.origin = sprite.offset + (Vector2.ZERO if sprite.centered else region.size / 2)
	return {
		"name": sprite.name,
		"transform": numbers(sprite.get_global_transform_with_canvas() * picture),
		"opacity": opacity_of(sprite),
		"part": describe_part(texture, region),
	}


func describe_layer(map: TileMap) -> Dictionary:
	var tiles := {}
	var cells := []
	for cell in map.get_used_cells():
		var flipped := flips(map, cell)
		var subtile := map.get_cell_autotile_coord(cell.x, cell.y)
		var key := str([map.get_cellv(cell), subtile, flipped])
		if not tiles.has(key):
			tiles[key] = describe_tile(map, map.get_cellv(cell), subtile, flipped)
		var center := map.map_to_world(cell) + map.cell_size / 2
		if map.mode == TileMap.MODE_ISOMETRIC:
			center.x -= map.cell_size.x / 2
		cells.append([cell.x, cell.y, center.x, center.y, key])
	return {
		"name": map.name,
		"transform": numbers(map.get_global_transform_with_canvas()),
		"opacity": opacity_of(map),
		"keeps_numbers": true,
		"tiles": tiles,
		"cells": cells,
	}


func describe_tile(map: TileMap, id: int, subtile: Vector2, flipped: Transform2D) -> Dictionary:
	var tiles := map.tile_set
	if not tiles or not id in tiles.get_tiles_ids() or not tiles.tile_get_texture(id):
		return {}
	var texture := tiles.tile_get_texture(id)
	var region := tiles.tile_get_region(id)
	var is_single := tiles.tile_get_tile_mode(id) == TileSet.SINGLE_TILE
	if not is_single:
		region.size = tiles.autotile_get_size(id)
		region.position += (region.size + Vector2.ONE * tiles.autotile_get_spacing(id)) * subtile
	elif region == Rect2():
		region.size = texture.get_size()
	var picture := flipped
	if not map.centered_textures:
		picture.origin = (flipped.basis_xform(region.size).abs() - map.cell_size) / 2
	var shapes := []
	for shape in tiles.tile_get_shapes(id):
		if shape.shape and (is_single or shape.autotile_coord == subtile):
			var place: Transform2D = picture.translated(-region.size / 2) * shape.shape_transform
			shapes.append(corners(place.xform(outline(shape.shape))))
	return {
		"frames": [[describe_part(texture, region), 0]],
		"transform": numbers(picture.translated(tiles.tile_get_texture_offset(id))),
		"has_old_placement": has_old_placement(map, region.size, flipped),
		"opacity": tiles.tile_get_modulate(id).a,
		"properties": {},
		"shapes": shapes,
		"terrains": terrain_names(tiles, id, subtile),
	}


# Before 3.2 the origin and the flips moved a picture in ways that no call tells of.
# Only 3.0 writes cell_clip_uv = false, which the staged scene keeps as metadata.
func has_old_placement(map: TileMap, size: Vector2, flipped: Transform2D) -> bool:
	var is_old := map.compatibility_mode or map.has_meta("is_3_0")
	var is_moved := size.x != size.y and flipped != Transform2D.IDENTITY
	return is_old and (map.cell_tile_origin != TileMap.TILE_ORIGIN_TOP_LEFT or is_moved)


func terrain_names(tiles: TileSet, id: int, subtile: Vector2) -> Array:
	if tiles.tile_get_tile_mode(id) != TileSet.AUTO_TILE:
		return []
	var mask := tiles.autotile_get_bitmask(id, subtile)
	var has_sides := tiles.autotile_get_bitmask_mode(id) != TileSet.BITMASK_2X2
	var names := []
	for i in 8:
		names.append(tiles.tile_get_name(id) if mask & BITS[i] and (has_sides or i % 2) else null)
	return names


func outline(shape: Shape2D) -> PoolVector2Array:
	if shape is ConvexPolygonShape2D:
		return shape.points
	if shape is ConcavePolygonShape2D:
		return shape.segments
	var points := PoolVector2Array()
	for i in 32:
		var direction := Vector2.RIGHT.rotated(TAU * i / 32)
		if shape is RectangleShape2D:
			points.append(shape.extents * direction.sign())
		elif shape is CircleShape2D:
			points.append(shape.radius * direction)
	return points


func flips(map: TileMap, cell: Vector2) -> Transform2D:
	var x := -1 if map.is_cell_x_flipped(cell.x, cell.y) else 1
	var y := -1 if map.is_cell_y_flipped(cell.x, cell.y) else 1
	if map.is_cell_transposed(cell.x, cell.y):
		return Transform2D(Vector2(0, y), Vector2(x, 0), Vector2.ZERO)
	return Transform2D(Vector2(x, 0), Vector2(0, y), Vector2.ZERO)


func numbers(transform: Transform2D) -> Array:
	return corners([transform.x, transform.y, transform.origin])


func corners(points: PoolVector2Array) -> Array:
	var pairs := []
	for point in points:
		pairs.append([point.x, point.y])
	return pairs
