/* What gen and bake write of a volume: which files, under which names, and from what. */
#include "job/volume_files.h"

#include "base/memory.h"
#include "base/path.h"
#include "draw/plot.h"
#include "grid/reduce.h"
#include "job/baking.h"
#include "job/choice.h"
#include "job/showing.h"
#include "job/volume_products.h"
#include "render/film/develop.h"
#include "volume/catalog.h"
#include "volume/survey/figures.h"

#include <stdlib.h>
#include <strings.h>

typedef struct {
    Job *job;
    const MapsRequest *request;
    Baking baking;
    bool gzip;
    bool wanted[VOLUME_MAP_COUNT];
    Showing showing;
    Mass mass;
    char note[160]; /* for the figures */
} Survey;

static bool is_compression(const WriteOptions *write, const char *name) {
    return write->compression && strcasecmp(write->compression, name) == 0;
}

static bool flags_check(const Job *job, const WriteOptions *write, bool has_mesh, Error *error) {
    const VolumeRequest *asked = &job->world->asked;
    if (write->range.given) {
        return FAIL_INPUT(error, "--range is for heights, and a volume has none");
    }
    return has_mesh || !(asked->detail || asked->has_near || asked->blocky) ||
           FAIL_INPUT(error, "--detail, --near and --blocky are for meshes: glb, ply, obj and stl");
}

static bool input_spared(const Job *job, const char *path, Error *error) {
    return !job_reads(job, path) ||
           FAIL_INPUT(error, "%s: would replace an input; write it elsewhere", path);
}

bool job_check_volume_path(const Job *job, const char *path, Error *error) {
    return job->archives || (input_spared(job, path, error) && job_claim(job, path, error));
}

/* At the time that is asked for. End it even if this fails. */
static bool showing_open(Showing *showing, const Job *job, VolumeNeeds needs, Mass *mass,
                         Error *error) {
    showing_begin(showing, job->device, job->world, needs);
    if (!showing_reaches(showing, job->world->asked.time_s, error)) {
        return false;
    }
    story_seek(&showing->story, job->world->asked.time_s);
    device_step(job->device, "survey mass");
    *mass = mass_measure(job->device, showing->volume.voxels, showing->volume.density_kg_m3);
    if (mass->mass_kg == 0 && device_is_live(job->device)) {
        notice("the grid holds no matter%s",
               job->world->design.is_bubble ? "" : ", so all is zero; build some within extent_m");
    }
    return true;
}

static bool density_check(const HeightsRequest *request, Error *error) {
    const WriteOptions *write = &request->write;
    if (!request->may_be_nrrd) {
        return FAIL_INPUT(error,
                          "%s: a volume cannot be written as %s; use nrrd for its density, or "
                          "glb, ply, obj or stl for its mesh",
                          request->path, format_name(write->format));
    }
    if (write->bits || write->as_rgb) {
        return FAIL_INPUT(error, "a NRRD holds floats, and takes neither --bits nor --rgb");
    }
    return !write->compression || is_compression(write, "gzip") || is_compression(write, "none") ||
           FAIL_INPUT(error, "nrrd has no compression \"%.40s\"; use one of: none, gzip",
                      write->compression);
}

bool volume_density_make(Job *job, const void *heights_request, Error *error) {
    const HeightsRequest *request = heights_request;
    if (!density_check(request, error) || !flags_check(job, &request->write, false, error) ||
        !job_check_volume_path(job, request->path, error)) {
        return false;
    }
    Showing showing;
    Mass mass;
    const bool written = showing_open(&showing, job, NEEDS_DENSITY, &mass, error) &&
                         job_write_grid(job, &showing.volume, VOLUME_DENSITY, request->path,
                                        is_compression(&request->write, "gzip"), error);
    showing_end(&showing, job);
    return written;
}

static bool wants_any(const Survey *survey, VolumeMap first, VolumeMap last) {
    return first <= last && (survey->wanted[first] || wants_any(survey, first + 1, last));
}

/* The caller frees it. */
static char *map_path(const Survey *survey, VolumeMap map) {
    static const char *const SUFFIXES[VOLUME_MAP_COUNT] = {
        [VOLUME_DENSITY] = "nrrd",       [VOLUME_MASS] = "json",
        [VOLUME_PSI] = "nrrd",           [VOLUME_GRAVITY] = "nrrd",
        [VOLUME_PSI_SLICES] = "png",     [VOLUME_GRAVITY_SLICES] = "png",
        [VOLUME_SURFACE_POINTS] = "csv", [VOLUME_SURFACE_FIGURE] = "png"};
    return baking_path(&survey->baking, VOLUME_MAPS[map].name, false,
                       SUFFIXES[map] ? SUFFIXES[map] : format_suffix(survey->baking.write.format));
}

/* One of those up to the surface points that is no picture. */
static bool numbers_write(Survey *survey, VolumeMap map, Error *error) {
    if (!survey->wanted[map]) {
        return true;
    }
    Job *job = survey->job;
    const Volume *volume = &survey->showing.volume;
    char *path = map_path(survey, map);
    const bool written = map == VOLUME_MASS
                             ? job_write_mass(job, volume, &survey->mass, path, error)
                         : map == VOLUME_SURFACE_POINTS
                             ? job_write_surface_points(job, volume, &survey->mass, path, error)
                             : job_write_grid(job, volume, map, path, survey->gzip, error);
    free(path);
    return written;
}

/* Each figure has either cuts or a relief. */
static bool figure_write(Survey *survey, VolumeMap map, const Cuts *cuts, const Relief *relief,
                         Error *error) {
    if (!survey->wanted[map]) {
        return true;
    }
    Device *device = survey->job->device;
    const int mark = device_mark(device);
    const Volume *volume = &survey->showing.volume;
    device_step(device, "draw figures");
    const Print print = relief                     ? figure_of_relief(device, relief, survey->note)
                        : map == VOLUME_PSI_SLICES ? figure_of_psi(volume, cuts, survey->note)
                                                   : figure_of_gravity(volume, cuts, survey->note);
    const uint8_t *pixels = print_levels(device, print, false);
    char *path = map_path(survey, map);
    const bool written =
        (!survey->job->batch && survey->job->archives) ||
        job_write_picture(survey->job, path, pixels, print.width, print.height, error);
    free(path);
    device_release(device, mark);
    return written;
}

static bool slices_write(Survey *survey, Error *error) {
    if (!wants_any(survey, VOLUME_PSI_SLICES, VOLUME_GRAVITY_SLICES)) {
        return true;
    }
    Device *device = survey->job->device;
    const int mark = device_mark(device);
    device_step(device, "sample field");
    const Cuts cuts = cuts_sound(&survey->showing.volume, survey->mass.center_m, FIGURE_CUT_SIDE);
    const bool written = figure_write(survey, VOLUME_PSI_SLICES, &cuts, NULL, error) &&
                         figure_write(survey, VOLUME_GRAVITY_SLICES, &cuts, NULL, error);
    device_release(device, mark);
    return written;
}

/* Latitude and longitude lie on a sphere of the relief's mean radius. */
static bool relief_maps_write(const Survey *survey, const Relief *relief, Error *error) {
    const Grid grid = relief->grid;
    const bool has_voids = relief->void_count > 0 && survey->mass.mass_kg > 0;
    const Terrain terrain = {.grid = grid,
                             .valid = has_voids || !survey->job->batch ? relief->valid : NULL};
    const double mean_m =
        field_sum(survey->job->device, relief->planes[RELIEF_RADIUS], grid_cells(grid)) /
        grid_cells(grid);
    Raster place;
    bool fine = atlas_place(&(Atlas){.width = grid.width, .height = grid.height},
                            &(Body){.radius_m = mean_m > 0 ? mean_m : 1}, NULL, &place, error);
    Baking baking = survey->baking;
    baking.terrain = &terrain;
    baking.place = &place;
    for (VolumeMap map = VOLUME_RADIUS; map <= VOLUME_SLOPE && fine; map++) {
        const PlaneFile file = {.plane_count = 1, .planes = &relief->planes[map - VOLUME_RADIUS]};
        fine =
            !survey->wanted[map] || baking_write_file(&baking, VOLUME_MAPS[map].name, file, error);
    }
    if (fine && has_voids) {
        notice("%d of the surface maps' %d directions meet no surface within the grid, and are "
               "no-data; surface_points covers the whole of it",
               relief->void_count, grid_cells(grid));
    }
    raster_free(&place);
    return fine && job_flush(survey->job, error);
}

static bool relief_write(Survey *survey, Error *error) {
    if (!wants_any(survey, VOLUME_RADIUS, VOLUME_SURFACE_FIGURE)) {
        return true;
    }
    Device *device = survey->job->device;
    const int mark = device_mark(device);
    device_step(device, "survey surface");
    const Relief relief = surface_relief(&survey->showing.volume, survey->mass.center_m);
    const bool written = relief_maps_write(survey, &relief, error) &&
                         figure_write(survey, VOLUME_SURFACE_FIGURE, NULL, &relief, error);
    device_release(device, mark);
    return written;
}

static bool mesh_bake(Survey *survey, Error *error) {
    MeshRequest mesh = survey->request->mesh;
    if (!mesh.format) {
        return true;
    }
    char *path = baking_path(&survey->baking, "mesh", false, mesh.format->extension);
    mesh.path = path;
    const bool written = job_check_volume_path(survey->job, path, error) &&
                         job_write_volume_mesh(survey->job, &survey->showing, &mesh, error);
    free(path);
    return written;
}

static void note_compose(Survey *survey) {
    const Voxels voxels = survey->showing.volume.voxels;
    const World *world = survey->job->world;
    const Magnitude mass = magnitude_of(survey->mass.mass_kg, "kg");
    const double period_s = world->design.keys.spin_period_s;
    char *note = survey->note;
    const size_t size = sizeof survey->note;
    text_append(note, size, "%.5g %s%s on %d³ cells of %.4g m", survey->mass.mass_kg * mass.factor,
                mass.factor == 1 ? "" : "× ", mass.unit, voxels.side, (double)voxels.cell_m);
    if (!isnan(period_s)) {
        text_append(note, size, ", turning in %.6g s", period_s);
    }
    if (world->asked.time_s > 0) {
        text_append(note, size, ", at %.6g s", world->asked.time_s);
    }
    text_append(note, size, ".");
}

/* The field is nowhere much stronger than with all the mass a cell away. */
static bool strength_check(const Survey *survey, Error *error) {
    const double most = 1e37;
    const PsiLaw *law = &survey->job->world->design.law;
    const double cell_m = (double)survey->showing.volume.voxels.cell_m;
    const double potential = law->G * survey->mass.mass_kg / cell_m;
    return !wants_any(survey, VOLUME_PSI, VOLUME_MAP_COUNT - 1) ||
           potential * maxd(maxd(1 / cell_m, 2 / (law->c * law->c)), 1) < most ||
           FAIL_INPUT(error, "the field is too strong for the floats of these maps; lower G or the "
                             "density, or use --probe");
}

static bool survey_run(Survey *survey, Error *error) {
    Job *job = survey->job;
    const Points *probes = survey->request->probes;
    const bool needs_field = probes || wants_any(survey, VOLUME_PSI, VOLUME_MAP_COUNT - 1);
    bool fine = showing_open(&survey->showing, job, needs_field ? NEEDS_FIELD : NEEDS_DENSITY,
                             &survey->mass, error);
    note_compose(survey);
    fine = fine && strength_check(survey, error);
    for (VolumeMap map = VOLUME_DENSITY; map <= VOLUME_GRAVITY && fine; map++) {
        fine = numbers_write(survey, map, error);
    }
    fine = fine && slices_write(survey, error) &&
           numbers_write(survey, VOLUME_SURFACE_POINTS, error) && relief_write(survey, error) &&
           mesh_bake(survey, error) &&
           (!probes || job_write_probes(job, &survey->showing.volume, probes, error));
    showing_end(&survey->showing, job);
    return fine;
}

static bool maps_choose(Survey *survey, Error *error) {
    const MapsRequest *request = survey->request;
    const char *usual = request->folder ? "all" : "";
    Choice choice;
    bool fine =
        choice_make(survey->job, true, request->maps ? request->maps : usual, &choice, error);
    if (path_is_standard(request->folder) && (choice.count != 1 || request->mesh.format)) {
        survey->baking.folder = "";
        job_begin_archive(survey->job);
    }
    for (const MeshMap *item = choice.items; item < choice.items + choice.count && fine; item++) {
        if (item->map) {
            const VolumeMap map = (VolumeMap)(item->map - VOLUME_MAPS);
            char *path = map_path(survey, map);
            survey->wanted[map] = true;
            fine = job_check_volume_path(survey->job, path, error);
            free(path);
        }
    }
    free(choice.items);
    return fine;
}

bool volume_maps_make(Job *job, const void *maps_request, Error *error) {
    const MapsRequest *request = maps_request;
    Survey survey = {.job = job,
                     .request = request,
                     .baking = {.job = job,
                                .folder = request->folder,
                                .write = request->write,
                                .paths = cJSON_CreateArray()},
                     .gzip =
                         request->write.compression && !is_compression(&request->write, "none")};
    if (is_compression(&request->write, "gzip")) {
        survey.baking.write.compression = NULL;
    }
    const bool baked = flags_check(job, &request->write, request->mesh.format, error) &&
                       write_options_check(&survey.baking.write, error) &&
                       maps_choose(&survey, error) && survey_run(&survey, error);
    cJSON_Delete(survey.baking.paths);
    return baked;
}
