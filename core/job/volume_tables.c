/* A volume's numbers as text: its mass as JSON, and its surface points and probes as CSV. */
#include "job/volume_files.h"

#include "base/array.h"
#include "base/digest.h"
#include "base/json_file.h"
#include "base/memory.h"
#include "job/table.h"
#include "volume/survey/soundings.h"
#include "volume/survey/surface.h"

#include <stdlib.h>
#include <string.h>

enum { PROBES_AT_ONCE = 1 << 16 };

typedef struct {
    Device *device;
    CsvWriter writer;
} SurfaceTable;

static cJSON *triple_new(Vec3d v) {
    return cJSON_CreateDoubleArray((const double[]){v.x + 0.0, v.y + 0.0, v.z + 0.0}, 3);
}

static Vec3d vec3d_from(const double parts[3]) {
    return vec3d(parts[0], parts[1], parts[2]);
}

bool job_write_mass(Job *job, const Volume *volume, const Mass *mass, const char *path,
                    Error *error) {
    device_step(job->device, "survey mass");
    const double volume_m3 = matter_volume_m3(volume);
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "mass_kg", mass->mass_kg);
    cJSON_AddNumberToObject(root, "gm_m3_s2", volume->design->law.G * mass->mass_kg);
    cJSON_AddNumberToObject(root, "volume_m3", volume_m3);
    cJSON_AddNumberToObject(root, "mean_density_kg_m3",
                            volume_m3 > 0 ? mass->mass_kg / volume_m3 : 0);
    cJSON_AddItemToObject(root, "center_of_mass_m", triple_new(mass->center_m));
    cJSON *inertia = cJSON_AddArrayToObject(root, "inertia_kg_m2");
    cJSON_AddItemToObject(root, "principal_moments_kg_m2",
                          triple_new(vec3d_from(mass->moments_kg_m2)));
    cJSON *axes = cJSON_AddArrayToObject(root, "principal_axes");
    for (int i = 0; i < 3; i++) {
        cJSON_AddItemToArray(inertia, triple_new(vec3d_from(mass->inertia_kg_m2[i])));
        cJSON_AddItemToArray(axes, triple_new(mass->axes[i]));
    }
    cJSON_AddNumberToObject(root, "cell_m", (double)volume->voxels.cell_m);
    cJSON_AddNumberToObject(root, "time_s", job->world->asked.time_s);
    const uint64_t digest = digest_json(0, root, NULL);
    job_add_recipe(job, root, path);
    const bool written = !job->batch || (device_finish(job->device, error) &&
                                         json_file_write(job->batch, path, root, error));
    if (job->batch && written) {
        job_list_text(job, path, digest);
    }
    cJSON_Delete(root);
    return written;
}

static void surface_points_add(void *context, const SurfacePoint *points, int count) {
    SurfaceTable *table = context;
    device_step(table->device, REPORT_WRITE_STEP);
    for (const SurfacePoint *p = points; p < points + count; p++) {
        const float values[] = {p->at_m.x,         p->at_m.y,         p->at_m.z,
                                p->normal.x,       p->normal.y,       p->normal.z,
                                p->area_m2,        p->gravity_m_s2.x, p->gravity_m_s2.y,
                                p->gravity_m_s2.z, p->strength_m_s2,  p->potential_j_kg,
                                p->slope_deg};
        csv_write_floats(&table->writer, values, COUNT_OF(values));
    }
    device_step(table->device, "survey surface");
}

bool job_write_surface_points(Job *job, const Volume *volume, const Mass *mass, const char *path,
                              Error *error) {
    const size_t rows = (size_t)volume->voxels.side * (size_t)volume->voxels.side;
    job_need_host_bytes(job,
                        2 * sizeof(int64_t) * rows + sizeof(SurfacePoint) * SURFACE_POINTS_AT_ONCE);
    SurfaceTable table = {.device = job->device};
    if (!job_open_table(job, path, &table.writer, error)) {
        return false;
    }
    csv_write_header(&table.writer, "x,y,z,nx,ny,nz,area,gx,gy,gz,gravity,potential,slope\n");
    device_step(job->device, "survey surface");
    surface_visit(volume, mass->center_m, surface_points_add, &table);
    return job_close_table(job, path, &table.writer, error);
}

static void probe_add(CsvWriter *writer, Vec3d at_m, Sounding sounding) {
    const Vec3d gravity = sounding.gravity_m_s2;
    const double values[] = {at_m.x, at_m.y, at_m.z, sounding.psi, gravity.x, gravity.y, gravity.z};
    csv_write_numbers(writer, values, COUNT_OF(values));
}

static bool reach_check(const Job *job, Voxels voxels, const Points *points, Error *error) {
    const double reach_m = (double)PSI_FARTHEST * (double)voxels.cell_m;
    for (int i = 0; i < points->count; i++) {
        if (vec3d_length(vec3d_sub(points->at_m[i], vec3_widened(voxels.center_m))) > reach_m) {
            return FAIL_INPUT(error, "%s: point %d is more than %.3g m away, where the field ends",
                              file_input_name(job->world->asked.probe), i + 1, reach_m);
        }
    }
    return true;
}

bool job_write_probes(Job *job, const Volume *volume, const Points *points, Error *error) {
    CsvWriter writer;
    if (!reach_check(job, volume->voxels, points, error) ||
        !job_open_table(job, "-", &writer, error)) {
        return false;
    }
    csv_write_header(&writer, "x,y,z,psi,ax,ay,az\n");
    Sounding *soundings = memory_new(PROBES_AT_ONCE, sizeof *soundings);
    job_need_host_bytes(job, PROBES_AT_ONCE * sizeof *soundings);
    for (int first = 0; first < points->count; first += PROBES_AT_ONCE) {
        const int count = mini(points->count - first, PROBES_AT_ONCE);
        device_step(job->device, "sample field");
        points_sound(volume, points->at_m + first, count, soundings);
        device_step(job->device, REPORT_WRITE_STEP);
        for (int i = 0; i < count && device_is_live(job->device); i++) {
            probe_add(&writer, points->at_m[first + i], soundings[i]);
        }
    }
    free(soundings);
    return job_close_table(job, "-", &writer, error);
}
