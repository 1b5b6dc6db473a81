/* The table of kinds. */
#include "job/kind.h"

#include "job/frame_name.h"
#include "job/states.h"

#include <strings.h>

const Kind *const KINDS[KIND_COUNT] = {[KIND_TERRAIN] = &TERRAIN_KIND,
                                       [KIND_PLANET] = &PLANET_KIND,
                                       [KIND_VOLUME] = &VOLUME_KIND,
                                       [KIND_SYSTEM] = &SYSTEM_KIND};

const Kind *kind_of(const cJSON *root) {
    const char *name = json_text(root, "kind");
    for (KindId id = 0; name && id < KIND_COUNT; id++) {
        if (strcasecmp(KINDS[id]->name, name) == 0) {
            return KINDS[id];
        }
    }
    return &TERRAIN_KIND;
}

bool heights_make(Job *job, const void *request, Error *error) {
    return job->world->kind->heights(job, request, error);
}

bool maps_make(Job *job, const void *request, Error *error) {
    return job->world->kind->maps(job, request, error);
}

bool mesh_make(Job *job, const void *request, Error *error) {
    return job->world->kind->mesh(job, request, error);
}

bool picture_make(Job *job, const void *request, Error *error) {
    return job->world->kind->pictures(job, request, error);
}

/* A film that has no length yet may come to have any. */
static bool frames_spare(const World *world, const PictureRequest *pictures, const char *flag,
                         const char *path, Error *error) {
    if (!pictures) {
        return true;
    }
    const int length =
        world->scene.motion.length ? world->scene.motion.length : SEQUENCE_MAX_LENGTH;
    const FrameRange range =
        pictures->frames.given ? pictures->frames : (FrameRange){.last = length - 1};
    return !frame_name_covers(pictures->path, range.first, range.last, path) ||
           FAIL_INPUT(error, "%s %s would be one of the frames of -o %s; give it another name",
                      flag, path, pictures->path);
}

static bool output_check(const Job *job, const PictureRequest *pictures, const char *flag,
                         const char *path, Error *error) {
    return !path || (frames_spare(job->world, pictures, flag, path, error) &&
                     job_check_picture_name(job, path, error) && job_claim(job, path, error));
}

bool orbit_make(Job *job, const void *orbit_request, Error *error) {
    const OrbitRequest *request = orbit_request;
    const Kind *kind = job->world->kind;
    if (request->plot_path && kind != &SYSTEM_KIND) {
        return FAIL_INPUT(error, "--plot draws the paths of a system, and this is a %s",
                          kind->name);
    }
    if (!output_check(job, request->pictures, "--states", request->path, error) ||
        !output_check(job, request->pictures, "--plot", request->plot_path, error)) {
        return false;
    }
    const bool has_both = request->pictures && (request->path || request->plot_path);
    const OrbitRequest frames = {.pictures = request->pictures};
    return kind->orbit(job, has_both && !docket_is_due(job->docket, UNIT_REST) ? &frames : request,
                       error);
}

bool foreign_layers_refuse(const Draft *draft, const Catalog *own, const Catalog *other,
                           const char *owners, Error *error) {
    const cJSON *layers = json_member(draft->root, "layers");
    for (const cJSON *layer = cJSON_IsArray(layers) ? layers->child : NULL; layer;
         layer = layer->next) {
        const char *type = json_text(layer, "type");
        Error unused;
        if (type && !catalog_layer(own, type, &unused) && catalog_layer(other, type, &unused)) {
            return FAIL_AT(&draft->json, layer, "layers", error, "\"%s\" is a layer of %s", type,
                           owners);
        }
    }
    return true;
}

bool ground_scene_check(const World *world, const WorldRequest *request, Error *error) {
    const Draft *draft = &world->preset.draft;
    return request->is_unseen ||
           scene_suits_kind(&draft->json, draft->root, &world->scene, world->is_planet, error);
}
