## The cells and sprites of a scene, as Godot 4 has them.
extends RefCounted

const Painter := preload("painter.gd")
const FLIP_H := TileSetAtlasSource.TRANSFORM_FLIP_H
const FLIP_V := TileSetAtlasSource.TRANSFORM_FLIP_V
const TRANSPOSE := TileSetAtlasSource.TRANSFORM_TRANSPOSE


static func describe(top: Node) -> Dictionary:
	var result := {"layers": [], "sprites": []}
	add_node(top, result, false)
	return result


static func add_node(node: Node, result: Dictionary, is_in_tile: bool) -> void:
	if node is TileMapLayer and not is_in_tile:
		result.layers.append(describe_layer(node as TileMapLayer))
	elif node is Sprite2D and (node as Sprite2D).texture:
		result.sprites.append(describe_sprite(node as Sprite2D))
	elif node is AnimatedSprite2D and (node as AnimatedSprite2D).sprite_frames:
		result.sprites.append_array(describe_first_frame(node as AnimatedSprite2D))
	for child: Node in node.get_children(true):
		# A TileMap keeps its layers as internal children. Scene tiles have no owner.
		add_node(child, result, is_in_tile or (node is TileMapLayer and not child.owner))


static func describe_item(item: CanvasItem, transform: Transform2D) -> Dictionary:
	var opacity := item.self_modulate.a
	var above: Node = item
	while above is CanvasItem:
		opacity *= (above as CanvasItem).modulate.a
		above = above.get_parent()
	return {
		"name": item.name,
		"transform": numbers(item.get_global_transform_with_canvas() * transform),
		"opacity": opacity if item.is_visible_in_tree() else 0.0,
	}


static func describe_sprite(sprite: Sprite2D) -> Dictionary:
	var picture := flips(sprite.flip_h, sprite.flip_v, false)
	picture.origin = sprite.get_rect().get_center()
	var region := Rect2(Vector2.ZERO, sprite.texture.get_size())
	if sprite.region_enabled:
		region = sprite.region_rect
	region.size /= Vector2(sprite.hframes, sprite.vframes)
	region.position += region.size * Vector2(sprite.frame_coords)
	return describe_item(sprite, picture).merged({"part": describe_part(sprite.texture, region)})


## A list of one sprite or none.
static func describe_first_frame(sprite: AnimatedSprite2D) -> Array:
	var frames := sprite.sprite_frames
	if not frames.has_animation(sprite.animation) or not frames.get_frame_count(sprite.animation):
		return []
	var texture := frames.get_frame_texture(sprite.animation, 0)
	if not texture:
		return []
	var picture := flips(sprite.flip_h, sprite.flip_v, false)
	picture.origin = sprite.offset + (Vector2.ZERO if sprite.centered else texture.get_size() / 2)
	var part := describe_part(texture, Rect2(Vector2.ZERO, texture.get_size()))
	return [describe_item(sprite, picture).merged({"part": part})]


static func describe_layer(layer: TileMapLayer) -> Dictionary:
	var result := describe_item(layer, Transform2D.IDENTITY)
	var old := layer.get_parent() as TileMap
	if old and not layer.owner:
		var index := old.get_children(true).find(layer)
		result.name = old.get_layer_name(index)
		result.tile_map = old.name
		if result.name == "":
			result.name = old.name
	if not layer.enabled:
		result.opacity = 0.0
	result.merge({"cells": [], "tiles": {}})
	if not layer.tile_set:
		return result
	result.keeps_numbers = (
		layer.tile_set.tile_shape == TileSet.TILE_SHAPE_SQUARE
		or layer.tile_set.tile_layout <= TileSet.TILE_LAYOUT_STACKED_OFFSET
	)
	for cell: Vector2i in layer.get_used_cells():
		var key := "%d/%s/%d" % [
			layer.get_cell_source_id(cell),
			layer.get_cell_atlas_coords(cell),
			layer.get_cell_alternative_tile(cell),
		]
		if not result.tiles.has(key):
			result.tiles[key] = describe_tile(layer, cell)
		var center := layer.map_to_local(cell)
		result.cells.append([cell.x, cell.y, center.x, center.y, key])
	return result


## It is empty if the tile set lacks the tile. Places are from the middle of the cell.
static func describe_tile(layer: TileMapLayer, cell: Vector2i) -> Dictionary:
	var tile_set := layer.tile_set
	var place := layer.get_cell_atlas_coords(cell)
	var word := layer.get_cell_alternative_tile(cell)
	var alternative := word & ~(FLIP_H | FLIP_V | TRANSPOSE)
	if not tile_set.has_source(layer.get_cell_source_id(cell)):
		return {}
	var source := tile_set.get_source(layer.get_cell_source_id(cell))
	if not source.has_tile(place) or not source.has_alternative_tile(place, alternative):
		return {}
	var atlas := source as TileSetAtlasSource
	if not atlas:
		return {"scene": true}
	if not atlas.texture:
		return {}
	atlas.set_tile_animation_mode(place, TileSetAtlasSource.TILE_ANIMATION_MODE_DEFAULT)
	var data := atlas.get_tile_data(place, alternative)
	var flipped := flips(word & FLIP_H != 0, word & FLIP_V != 0, word & TRANSPOSE != 0)
	var picture := flips(data.flip_h, data.flip_v, data.transpose)
	picture.origin = -Vector2(data.texture_origin)
	var shapes := collision_polygons(tile_set, data, flipped)
	return {
		"frames": describe_frames(atlas, place),
		"transform": numbers(flipped * picture),
		"opacity": data.modulate.a,
		"properties": custom_data(tile_set, data),
		"shapes": shapes.map(corners),
		"collides": shapes.is_empty() or collides(layer, cell, shapes[0]),
		"is_flipped": data.flip_h or data.flip_v or data.transpose,
		"terrains": Painter.terrain_names(tile_set, data),
	}


static func describe_frames(atlas: TileSetAtlasSource, place: Vector2i) -> Array:
	var frames := []
	for frame: int in atlas.get_tile_animation_frames_count(place):
		var seconds := atlas.get_tile_animation_frame_duration(place, frame)
		frames.append([
			describe_part(atlas.texture, atlas.get_tile_texture_region(place, frame)),
			1000 * seconds / atlas.get_tile_animation_speed(place),
		])
	return frames


static func describe_part(texture: Texture2D, region: Rect2) -> Array:
	if texture is CanvasTexture and (texture as CanvasTexture).diffuse_texture:
		return describe_part((texture as CanvasTexture).diffuse_texture, region)
	if texture is AtlasTexture and (texture as AtlasTexture).atlas:
		region.position += (texture as AtlasTexture).region.position
		return describe_part((texture as AtlasTexture).atlas, region)
	var corner := region.position
	return [texture.resource_path, corner.x, corner.y, region.size.x, region.size.y]


static func custom_data(tile_set: TileSet, data: TileData) -> Dictionary:
	var values := {}
	for index: int in tile_set.get_custom_data_layers_count():
		var value: Variant = data.get_custom_data_by_layer_id(index)
		if value is Color:
			value = "#" + (value as Color).to_html().right(2) + (value as Color).to_html(false)
		values[tile_set.get_custom_data_layer_name(index)] = value
	return values


static func collision_polygons(tile_set: TileSet, data: TileData, flipped: Transform2D) -> Array:
	var polygons := []
	for layer: int in tile_set.get_physics_layers_count():
		for index: int in data.get_collision_polygons_count(layer):
			var points := data.get_collision_polygon_points(layer, index)
			if points.size() >= 3:
				polygons.append(flipped * points)
	return polygons


## Asks the physics server for a point inside the polygon.
static func collides(layer: TileMapLayer, cell: Vector2i, polygon: PackedVector2Array) -> bool:
	var triangles := Geometry2D.triangulate_polygon(polygon)
	if triangles.is_empty():
		return false
	var inside := (polygon[triangles[0]] + polygon[triangles[1]] + polygon[triangles[2]]) / 3
	var query := PhysicsShapeQueryParameters2D.new()
	var dot := CircleShape2D.new()
	dot.radius = 0.5
	query.shape = dot
	query.transform = Transform2D(0, layer.to_global(layer.map_to_local(cell) + inside))
	var hits := layer.get_world_2d().direct_space_state.intersect_shape(query, 256)
	return hits.any(func(hit: Dictionary) -> bool: return hit.collider == layer)


static func flips(horizontal: bool, vertical: bool, transpose: bool) -> Transform2D:
	var mirror := Transform2D.FLIP_X if horizontal else Transform2D.IDENTITY
	mirror *= Transform2D.FLIP_Y if vertical else Transform2D.IDENTITY
	return mirror * Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO) if transpose else mirror


static func numbers(transform: Transform2D) -> Array:
	return corners(PackedVector2Array([transform.x, transform.y, transform.origin]))


static func corners(points: PackedVector2Array) -> Array:
	return Array(points).map(func(point: Vector2) -> Array: return [point.x, point.y])
