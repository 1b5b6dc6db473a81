/* Times marching cubes, from the solid to one welded mesh with normals. */
#include "job/bench_parts.h"

#include "volume/cubes/cubes.h"

static const float RADIUS_SHARE = 0.49f; /* of the grid's side */

double cubes_run(const Trial *trial) {
    const Design bare = {.voxels = {.cell_m = 1, .side = trial->world->design.voxels.side}};
    const Stuff stuff = {.op = OP_BUILD, .density_kg_m3 = 1};
    Piece ball = piece_of(&stuff);
    ball.form = FORM_SPHERE;
    ball.size_m = vec3_all(RADIUS_SHARE * (float)bare.voxels.side);
    ball.bounds = cuboid_around(ball.center_m, ball.size_m);
    Sculptor sculptor;
    sculptor_begin(&sculptor, trial->device, &bare, 1);
    sculptor_add(&sculptor, ball);

    trial_start_clock(trial);
    Cubes cubes = {
        .style = {.trellis = trellis_over(bare.voxels, bare.voxels.side), .trim.normals = true}};
    Mesh mesh = {0};
    Error error;
    const bool made = cubes_update(&cubes, &sculptor, sculptor.count, &error) &&
                      cubes_weld(&cubes, &mesh, &error);
    if (!made) {
        notice("cubes: %s", error.message);
    }
    mesh_free(&mesh);
    cubes_free(&cubes);
    sculptor_end(&sculptor);
    return made ? voxels_count(bare.voxels) : 0;
}
