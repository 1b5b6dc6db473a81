/* The style photo: physical light, which render/photo works out. */
#include "render/styles/style.h"

static void open_kit(Device *device, Kit *kit, const Scene *scene) {
    kit->photo = photo_new(device, scene);
}

static void light(Sitting *sitting) {
    Photo *photo = &sitting->kit->photo;
    photo_light(sitting->device, photo, sitting->subject, &sitting->setting);
    sitting->incident = photo_incident(sitting->device, photo, &sitting->setting);
}

static void begin(Sitting *sitting, int most_beams) {
    photo_begin(sitting->device, &sitting->kit->photo, &sitting->setting, most_beams);
}

static void expose(const Sitting *sitting, Batch batch) {
    photo_expose(sitting->device, &sitting->kit->photo, sitting->subject, &sitting->setting, batch,
                 sitting->film);
}

const Style PHOTO_STYLE = {.name = "photo",
                           .is_metered = true,
                           .is_dithered = true,
                           .open = open_kit,
                           .light = light,
                           .begin = begin,
                           .expose = expose};
