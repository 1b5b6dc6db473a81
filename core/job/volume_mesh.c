/* PLACEHOLDER */
#include "job/volume_products.h"
bool volume_mesh_make(Job *job, const void *request, Error *error) {
    (void)job, (void)request;
    return FAIL_INPUT(error, "PLACEHOLDER");
}
bool job_write_volume_mesh(Job *job, Showing *showing, const MeshRequest *request, Error *error) {
    (void)showing;
    return volume_mesh_make(job, request, error);
}
