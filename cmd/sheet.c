/* Checks the flags of a contact sheet. */
#include "sheet.h"

#include "base/array.h"
#include "base/digest.h"
#include "base/path.h"
#include "base/suggest.h"
#include "command.h"
#include "job/sheet.h"

#include <string.h>
#include <strings.h>

typedef struct {
    const char *name;
    JobWork *work;
    bool takes_seeds;
} SheetKind;

static const SheetKind SHEETS[] = {{"seeds", sheet_of_seeds, true},
                                   {"layers", sheet_of_layers, false}};

static const SheetKind *kind_find(const char *name, Error *error) {
    Suggestion suggestion = {.wrong = name};
    for (int i = 0; i < COUNT_OF(SHEETS); i++) {
        if (strcasecmp(name, SHEETS[i].name) == 0) {
            return &SHEETS[i];
        }
        suggestion_offer(&suggestion, SHEETS[i].name);
    }
    error_set(error, ERROR_INPUT, "unknown sheet \"%.40s\"; %s", name,
              suggestion_advice(&suggestion));
    return NULL;
}

static bool seeds_check(const Options *options, const SheetKind *kind, Error *error) {
    if (options->seeds.count && !kind->takes_seeds) {
        return FAIL_INPUT(error, "--sheet %s shows one seed; give --seed in place of --seeds",
                          kind->name);
    }
    if (strstr(options->output, "{seed}")) {
        return FAIL_INPUT(error, "%s: a sheet is one picture; leave {seed} out of its name",
                          options->output);
    }
    return !(options->seeds.count && options->world.has_seed) ||
           FAIL_INPUT(error, "give --seed or --seeds, but not both");
}

int sheet_run(Options *options, Frame frame, Error *error) {
    const SheetKind *kind = kind_find(options->sheet, error);
    if (!kind || !seeds_check(options, kind, error)) {
        return ERROR_INPUT;
    }
    const Seeds seeds = options->seeds;
    options->seeds = (Seeds){0};
    /* No cell is the world itself, so a claim on its terrain would only hold other runs up. */
    options->no_cache |= kind->takes_seeds;
    SheetRequest request = {.path = options->output,
                            .name = path_name(file_input_name(options->words[0])),
                            .write = options->write,
                            .frame = frame,
                            .seeds = &seeds};
    options->job.flags_digest += digest_bytes(digest_text(0, request.name), seeds.runs,
                                              sizeof *seeds.runs * (size_t)seeds.run_count);

    request.write.is_frame = true;
    return command_build(options, kind->work, &request, error);
}
