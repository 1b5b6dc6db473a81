/* A frame's lift comes from soundings under the frames round it, so it needs no table of the whole
 * sequence and no earlier frame. */
#include "render/motion/clearance.h"

enum { MOST_SOUNDINGS = 4 * CLEARANCE_MOST_FRAMES + 1 };

void soundings_take(Device *device, const Ground *ground, Sounding *soundings, int count,
                    float reach_m) {
    const int mark = device_mark(device);
    const size_t bytes = (size_t)count * sizeof *soundings;
    Sounding *on_device = DEVICE_NEW(device, Sounding, count);
    device_upload(device, on_device, soundings, bytes);
    RUN_LIST(device, sounding_take, count, .soundings = on_device, .ground = *ground,
             .reach_m = reach_m);
    device_download(device, soundings, on_device, bytes);
    device_release(device, mark);
}

float envelope_at(const float *values, int count, int place, int reach) {
    const float own = values[clampi(place, 0, count - 1)];
    float sum = 0;
    float weights = 0;
    for (int k = -reach; k <= reach; k++) {
        float most = own;
        for (int n = maxi(place + k - reach, 0); n <= mini(place + k + reach, count - 1); n++) {
            most = maxf(most, values[n]);
        }
        const float weight = smoothstep((float)reach + 1, 0, fabsf((float)k));
        sum += weight * (most - own);
        weights += weight;
    }
    return own + sum / weights;
}

float clearance_lift_m(Device *device, const Ground *ground, const Clearance *clearance,
                       int frame) {
    const int reach = 2 * clearance->lead_frames;
    const int count = 2 * reach + 1;
    Sounding soundings[MOST_SOUNDINGS];
    float wanting_m[MOST_SOUNDINGS] = {0};
    for (int n = 0; n < count; n++) {
        const Vec3 at_m = clearance->position_at(
            clearance->course, clampi(frame - reach + n, 0, clearance->length - 1));
        soundings[n] = (Sounding){.east_m = at_m.x, .north_m = at_m.y};
        wanting_m[n] = clearance->margin_m - at_m.z;
    }
    soundings_take(device, ground, soundings, count, clearance->margin_m);
    for (int n = 0; n < count; n++) {
        wanting_m[n] = maxf(wanting_m[n] + soundings[n].top_m, 0);
    }
    return envelope_at(wanting_m, count, reach, clearance->lead_frames);
}
