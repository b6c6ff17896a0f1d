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
	if node is Camera2D or node is Light2D:
		node.set("enabled", false)
	if node is Parallax2D:
		node.set("scroll_offset", Vector2.ZERO)
	if node is TileMapLayer or node is TileMap:
		node.set("collision_visibility_mode", TileMap.VISIBILITY_MODE_FORCE_HIDE)
		node.set("navigation_visibility_mode", TileMap.VISIBILITY_MODE_FORCE_HIDE)
	for child: Node in node.get_children():
		freeze(child)


## Leaves what tileweave claims to draw, so no shaders and no canvas layers without tiles.
func simplify(node: Node, only_tiles: bool) -> void:
	freeze(node)
	if node is CanvasItem:
		var item := node as CanvasItem
		item.material = null
		item.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
		var is_drawn := node is TileMapLayer or node is TileMap or node is CanvasModulate
		if not is_drawn and (only_tiles or not (node is Sprite2D or node is AnimatedSprite2D)):
			item.self_modulate.a = 0
	for child: Node in node.get_children(true):
		simplify(child, only_tiles)


func draw(viewport: SubViewport, picture: Dictionary) -> void:
	simplify(viewport.get_child(0), picture.only_tiles)
	viewport.size = Vector2i(picture.size[0], picture.size[1])
	viewport.canvas_transform = Transform2D(
		0, Vector2(picture.scale[0], picture.scale[1]), 0, Vector2(picture.at[0], picture.at[1])
	)
	RenderingServer.set_default_clear_color(Color.html(picture.background))
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	await process_frame
	simplify(viewport.get_child(0), picture.only_tiles)  # Scene tiles have been made anew.
	await process_frame
	RenderingServer.force_draw()
	var image := viewport.get_texture().get_image()
	image.convert(Image.FORMAT_RGBA8)
	FileAccess.open(picture.path, FileAccess.WRITE).store_buffer(image.get_data())
