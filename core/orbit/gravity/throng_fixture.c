/* Sets clusters up on the tests' device. */
#include "orbit/gravity/throng_fixture.h"

#include "base/memory.h"
#include "device/device_fixture.h"
#include "orbit/bodies/plummer.h"

Orbiter *test_cluster(int count, int spare) {
    Orbiter *bodies = memory_new((size_t)count + (size_t)spare, sizeof *bodies);
    plummer_fill(&(Plummer){.count = count, .mass = 1, .scale = 1}, 1, 7, bodies);
    return bodies;
}

Device *test_throng_device(int count) {
    return test_device_open(((size_t)1 << 20) + (size_t)500 * (size_t)count);
}

Pull *test_pulls(const Laws *laws, const Orbiter *bodies, int count) {
    Device *device = test_throng_device(count);
    const Gravitation gravitation = gravitation_new(device, laws, bodies, count);
    Pull *pulls = DEVICE_NEW(device, Pull, count);
    gravitation_pull(&gravitation, test_upload(device, bodies, sizeof *bodies * (size_t)count),
                     pulls);
    Pull *result = test_download(device, pulls, sizeof *pulls * (size_t)count);
    test_device_close(device);
    return result;
}
