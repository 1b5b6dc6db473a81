/* PLACEHOLDER */
#include "orbit/script.h"

bool script_read(Script *script, Preset *preset, const Design *design, Error *error) {
    (void)preset, (void)design, (void)error;
    *script = (Script){.ridden = -1};
    return true;
}

void script_free(Script *script) {
    (void)script;
}
