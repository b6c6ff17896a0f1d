## Godot 4 runs this on the list of jobs in res://jobs.json. Each loads one scene, and saves what it
## holds as JSON, which from_godot.py reads. A job can also paint terrains, draw, or time the load.
extends SceneTree

const Cells := preload("cells.gd")
const Painter := preload("painter.gd")


func _initialize() -> void:
	Engine.time_scale = 0  # Keeps animated tiles at their first frame.
	await process_frame
	for job: Dictionary in JSON.parse_string(FileAccess.get_file_as_string("res://jobs.json")):
		printerr("== job ", job.result)
		var result: Dictionary = await run(job)
		FileAccess.open(job.result, FileAccess.WRITE).store_string(JSON.stringify(result))
	printerr("== job none")
	quit()


func run(job: Dictionary) -> Dictionary:
	var textures: Array = job.images.map(load_without_import)
	var packed: PackedScene = load(job.scene)
	var scene: Node = packed.instantiate() if packed else null
	if not scene:
		return {}
	if job.has("timings"):
		scene.free()
		packed = null
		return {"microseconds": range(job.timings).map(time_load.bind(job.scene).unbind(1))}
	var viewport := SubViewport.new()
	viewport.add_child(scene)
	freeze(scene)
	root.add_child(viewport)
	await physics_frame
	await physics_frame
	var result := Cells.describe(viewport)
	if job.get("paint", false):
		result.paintings = Painter.paint_all(viewport)
	if job.has("picture"):
		await draw(viewport, job.picture)
	viewport.free()
	textures.clear()
	return result


## Importing takes the editor, and most of the time. A scene finds this in the cache instead.
func load_without_import(path: String) -> Texture2D:
	var image: Image
	if FileAccess.file_exists(path):
		image = Image.load_from_file(ProjectSettings.globalize_path(path))
	else:
		image = Image.create_empty(4096, 4096, false, Image.FORMAT_LA8)
	var texture := ImageTexture.create_from_image(image)
	texture.take_over_path(path)
	return texture


func time_load(path: String) -> int:
	var start := Time.get_ticks_usec()
	var packed: PackedScene = load(path)
	var spent := Time.get_ticks_usec() - start
	return spent if packed else -1


## Nothing may move before it is measured.
func freeze(node: Node) -> void:
	node.process_mode = Node.PROCESS_MODE_DISABLED
	if node is AnimationMixer:
		node.set("active", false)
	if node is AnimationPlayer or node is AnimatedSprite2D:
		node.set("autoplay", "")
	if node is AnimatableBody2D:
		node.set("sync_to_physics", false)
	if node is Camera2D or node is Light2D:
		node.set("enabled", false)
	if node is Parallax2D:
		node.set("scroll_offset", Vector2.ZERO)
	if node is TileMapLayer or node is TileMap:
		node.set("collision_visibility_mode", TileMap.VISIBILITY_MODE_FORCE_HIDE)
		node.set("navigation_visibility_mode", TileMap.VISIBILITY_MODE_FORCE_HIDE)
	for child: Node in node.get_children():
		freeze(child)


## Whether `tileweave render` draws the same. `shows` is "all", "tiles" or "ldtk tiles".
func is_rendered(item: CanvasItem, shows: String) -> bool:
	if shows == "ldtk tiles" and item is TileMapLayer:
		return not has_values(item as TileMapLayer)
	if shows == "ldtk tiles" and item is Sprite2D:
		# A tile that is off its grid, and neither an entity nor a background.
		return item.name.begins_with("Object") and item.get_meta_list().is_empty()
	if item is Sprite2D or item is AnimatedSprite2D:
		return shows == "all"
	return item is TileMapLayer or item is TileMap or item is CanvasModulate


func has_values(layer: TileMapLayer) -> bool:
	var cells := layer.get_used_cells()
	var data := layer.get_cell_tile_data(cells[0]) if cells else null
	return data and Cells.custom_data(layer.tile_set, data).get("value")


## Leaves what tileweave claims to draw, and so no shaders.
func simplify(node: Node, shows: String) -> void:
	if node is CanvasItem:
		var item := node as CanvasItem
		item.material = null
		item.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
		if not is_rendered(item, shows):
			item.self_modulate.a = 0
	for child: Node in node.get_children(true):
		simplify(child, shows)


func draw(viewport: SubViewport, picture: Dictionary) -> void:
	simplify(viewport.get_child(0), picture.shows)
	viewport.size = Vector2i(picture.size[0], picture.size[1])
	viewport.canvas_transform = Transform2D(
		0, Vector2(picture.scale[0], picture.scale[1]), 0, Vector2(picture.at[0], picture.at[1])
	)
	RenderingServer.set_default_clear_color(Color.html(picture.background))
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	await process_frame
	freeze(viewport.get_child(0))  # Scene tiles have been made anew.
	simplify(viewport.get_child(0), picture.shows)
	await process_frame
	RenderingServer.force_draw()
	var image := viewport.get_texture().get_image()
	image.convert(Image.FORMAT_RGBA8)
	FileAccess.open(picture.path, FileAccess.WRITE).store_buffer(image.get_data())
