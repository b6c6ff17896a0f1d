/* Lists what is on the maps of a file, whichever editor made it. */
#include <stdio.h>
#include <tileweave/tileweave.h>

static void list_layers(const tw_layer_list *layers)
{
    for (uint32_t i = 0; i < layers->count; i++) {
        const tw_layer *layer = layers->items[i];
        printf("  layer %s\n", layer->name);
        for (uint32_t j = 0; j < layer->objects.count; j++) {
            const tw_object *object = layer->objects.items[j];
            printf("    %s at %g, %g\n", tw_object_class(object), object->x, object->y);
        }
        list_layers(&layer->layers);
    }
}

static void show_warning(void *user, const tw_note *note)
{
    (void)user;
    fprintf(stderr, "warning: %s: %s\n", note->where, note->message);
}

int main(int argc, char **argv)
{
    tw_options options = TW_OPTIONS_INIT;
    options.on_note = show_warning;
    tw_error error;
    tw_project *project = tw_load_file(argc > 1 ? argv[1] : NULL, &options, &error);
    if (!project) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    for (uint32_t i = 0; i < project->maps.count; i++) {
        const tw_map *map = project->maps.items[i];
        printf("map %s: %d x %d cells\n", map->name, map->width, map->height);
        list_layers(&map->layers);
    }
    tw_project_free(project);
    return 0;
}
