/* PLACEHOLDER */
#include "job/volume_products.h"
bool volume_density_make(Job *job, const void *request, Error *error) {
    (void)job, (void)request;
    return FAIL_INPUT(error, "PLACEHOLDER");
}
bool volume_maps_make(Job *job, const void *request, Error *error) {
    (void)job, (void)request;
    return FAIL_INPUT(error, "PLACEHOLDER");
}
