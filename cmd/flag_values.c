/* Reads the flags' values, and says what one that is wrong should be. */
#include "flag_values.h"

#include "base/path.h"
#include "base/suggest.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Reads the digits at the start of `*text`; -1 if there are none, or too many. */
static long long digits_take(const char **text) {
    const size_t length = strspn(*text, "0123456789");
    const long long value = length > 0 && length < 12 ? strtoll(*text, NULL, 10) : -1;
    *text += length;
    return value;
}

static bool number_take(const char **text, double *number) {
    char *end;
    *number = strtod(*text, &end);
    const bool read = end != *text && isfinite(*number);
    *text = end;
    return read;
}

static bool whole_parse(const char *name, const char *text, int least, int most, int *whole,
                        Error *error) {
    const char *rest = text;
    const long long value = digits_take(&rest);
    *whole = (int)value;
    return (!*rest && value >= least && value <= most) ||
           FAIL_INPUT(error, "%s is %.40s, but must be a whole number from %d to %d", name, text,
                      least, most);
}

bool count_parse(const char *name, const char *text, int most, int *count, Error *error) {
    return whole_parse(name, text, 1, most, count, error);
}

bool read_whole(const Flag *flag, const char *text, void *place, Error *error) {
    return whole_parse(flag->name, text, 0, flag->most, place, error);
}

bool read_count(const Flag *flag, const char *text, void *place, Error *error) {
    return count_parse(flag->name, text, flag->most, place, error);
}

bool read_text(const Flag *flag, const char *text, void *place, Error *error) {
    *(const char **)place = text;
    return *text || FAIL_INPUT(error, "%s is empty", flag->name);
}

bool folder_check(const char *name, const char *text, Error *error) {
    return !path_is_standard(text) ||
           FAIL_INPUT(error, "%s needs a folder, and - is standard output", name);
}

bool read_folder(const Flag *flag, const char *text, void *place, Error *error) {
    return folder_check(flag->name, text, error) && read_text(flag, text, place, error);
}

bool read_size(const Flag *flag, const char *text, void *place, Error *error) {
    const char *rest = text;
    const long long width = digits_take(&rest);
    const bool both = *rest == 'x' || *rest == 'X';
    rest += both;
    const long long height = both ? digits_take(&rest) : 0;
    *(SizeRequest *)place = (SizeRequest){(int)width, (int)height};
    const bool lone_allowed = flag->value[0] == 'N';
    return (!*rest && width >= 1 && width <= flag->most && height <= flag->most &&
            (both ? height >= 1 : lone_allowed)) ||
           FAIL_INPUT(error, "%s is %.40s, but must be %s, from 1 to %d a side", flag->name, text,
                      lone_allowed ? "N or WxH" : flag->value, flag->most);
}

bool read_input_size(const Flag *flag, const char *text, void *place, Error *error) {
    ReadOptions *read = place;
    SizeRequest size;
    const bool fine = read_size(flag, text, &size, error);
    read->width = size.width;
    read->height = size.height ? size.height : size.width;
    return fine;
}

bool read_crop(const Flag *flag, const char *text, void *place, Error *error) {
    const char *rest = text;
    int numbers[4];
    bool fine = true;
    for (int i = 0; i < 4 && fine; i++) {
        const long long number = digits_take(&rest);
        fine = number >= i / 2 && number <= flag->most && *rest++ == (i < 3 ? ',' : '\0');
        numbers[i] = fine ? (int)number : 0;
    }
    if (fine) {
        *(Window *)place = (Window){numbers[0], numbers[1], numbers[2], numbers[3]};
    }
    return fine ||
           FAIL_INPUT(error, "%s is %.40s, but must be X,Y,W,H in samples, as in 0,0,512,512",
                      flag->name, text);
}

bool read_tiles(const Flag *flag, const char *text, void *place, Error *error) {
    Tiling *tiling = place;
    SizeRequest size;
    const bool fine = read_size(flag, text, &size, error);
    tiling->columns = size.width;
    tiling->rows = size.height;
    return fine;
}

bool read_nodata(const Flag *flag, const char *text, void *place, Error *error) {
    return nodata_parse(text, place) ||
           FAIL_INPUT(error, "%s is %.40s, but must be a number or none", flag->name, text);
}

bool read_range(const Flag *flag, const char *text, void *place, Error *error) {
    Range *range = place;
    const char *rest = text;
    range->given = number_take(&rest, &range->low) && *rest++ == ':' &&
                   number_take(&rest, &range->high) && !*rest && range->low < range->high;
    return range->given ||
           FAIL_INPUT(error, "%s is %.40s, but must be MIN:MAX with the lower first, as in 0:4000",
                      flag->name, text);
}

bool read_positive(const Flag *flag, const char *text, void *place, Error *error) {
    const char *rest = text;
    return (number_take(&rest, place) && !*rest && *(double *)place > 0) ||
           FAIL_INPUT(error, "%s is %.40s, but must be a number above 0", flag->name, text);
}

bool read_time(const Flag *flag, const char *text, void *place, Error *error) {
    const char *rest = text;
    return (number_take(&rest, place) && !*rest && *(double *)place >= 0) ||
           FAIL_INPUT(error, "%s is %.40s, but must be seconds, 0 or more", flag->name, text);
}

bool read_near(const Flag *flag, const char *text, void *place, Error *error) {
    VolumeRequest *volume = place;
    const char *rest = text;
    volume->has_near = true;
    for (int i = 0; i < 3 && volume->has_near; i++) {
        volume->has_near = number_take(&rest, &volume->near_m[i]) &&
                           fabs(volume->near_m[i]) <= 1e12 && *rest++ == (i < 2 ? ',' : '\0');
    }
    return volume->has_near ||
           FAIL_INPUT(error, "%s is %.40s, but must be X,Y,Z in metres, as in 0,0,40", flag->name,
                      text);
}

bool read_tolerance(const Flag *flag, const char *text, void *place, Error *error) {
    Tolerance *tolerance = place;
    const char *rest = text;
    tolerance->given = number_take(&rest, &tolerance->value) && !*rest && tolerance->value >= 0;
    return tolerance->given ||
           FAIL_INPUT(error, "%s is %.40s, but must be a number, 0 or more", flag->name, text);
}

bool read_allowance(const Flag *flag, const char *text, void *place, Error *error) {
    Tolerance *tolerance = place;
    const char *rest = text;
    const bool is_number = number_take(&rest, &tolerance->value) && tolerance->value >= 0;
    tolerance->is_share = strcmp(rest, "%") == 0;
    tolerance->value /= tolerance->is_share ? 100 : 1;
    tolerance->given = is_number && (!*rest || tolerance->is_share);
    return tolerance->given ||
           FAIL_INPUT(error, "%s is %.40s, but must be a number, 0 or more, or a percentage",
                      flag->name, text);
}

bool read_seed(const Flag *flag, const char *text, void *place, Error *error) {
    WorldRequest *world = place;
    const char *rest = text;
    const long long seed = digits_take(&rest);
    world->seed = (uint32_t)seed;
    world->has_seed = !*rest && seed >= 0 && seed <= UINT32_MAX;
    return world->has_seed ||
           FAIL_INPUT(error, "%s is %.40s, but must be a whole number from 0 to %u", flag->name,
                      text, UINT32_MAX);
}

bool read_seeds(const Flag *flag, const char *text, void *place, Error *error) {
    (void)flag;
    return seeds_parse(text, place, error);
}

bool read_style(const Flag *flag, const char *text, void *place, Error *error) {
    (void)flag;
    *(const char **)place = text;
    return style_parse(text, &(StyleChoice){0}, error);
}

/* Leaves the table's own spelling. */
static bool choice_read(const Flag *flag, const Param *param, const char *text, void *place,
                        Error *error) {
    Suggestion suggestion = {.wrong = text};
    for (const char *const *name = param->choices; *name; name++) {
        if (strcasecmp(*name, text) == 0) {
            *(const char **)place = *name;
            return true;
        }
        suggestion_offer(&suggestion, *name);
    }
    return FAIL_INPUT(error, "%s: unknown %s \"%.40s\"; %s", flag->name, param->name, text,
                      suggestion_advice(&suggestion));
}

bool read_camera_path(const Flag *flag, const char *text, void *place, Error *error) {
    return choice_read(flag, scene_param("path"), text, place, error);
}

static bool read_between(const Flag *flag, const char *text, double *number, double least,
                         double most, Error *error) {
    const char *rest = text;
    return (number_take(&rest, number) && !*rest && *number >= least && *number <= most) ||
           FAIL_INPUT(error, "%s is %.40s, but must be a number from %g to %g", flag->name, text,
                      least, most);
}

bool read_fps(const Flag *flag, const char *text, void *place, Error *error) {
    const Param *fps = scene_param("fps");
    return read_between(flag, text, place, fps->low, fps->high, error);
}

bool read_scale(const Flag *flag, const char *text, void *place, Error *error) {
    const double least = 0.01;
    return read_between(flag, text, place, least, 1, error);
}

static bool standpoint_take(const char **text, Standpoint *at) {
    at->given = number_take(text, &at->latitude_deg) && *(*text)++ == ',' &&
                number_take(text, &at->longitude_deg) && fabs(at->latitude_deg) <= 90 &&
                fabs(at->longitude_deg) <= 360;
    return at->given;
}

bool read_region(const Flag *flag, const char *text, void *place, Error *error) {
    const char *rest = text;
    Standpoint at = {0};
    double width_m = 0;
    const bool fine = standpoint_take(&rest, &at) && *rest++ == ',' &&
                      number_take(&rest, &width_m) && !*rest && width_m >= 1 &&
                      width_m <= flag->most;
    *(Region *)place = (Region){fine, at.latitude_deg, at.longitude_deg, width_m};
    return fine ||
           FAIL_INPUT(
               error,
               "%s is %.40s, but must be a latitude from -90 to 90, a longitude from -360 to "
               "360 and a width from 1 to %d metres, as in 46.5,-8,20000",
               flag->name, text, flag->most);
}

bool read_standpoint(const Flag *flag, const char *text, void *place, Error *error) {
    const char *rest = text;
    return (standpoint_take(&rest, place) && !*rest) ||
           FAIL_INPUT(error,
                      "%s is %.40s, but must be a latitude from -90 to 90 and a "
                      "longitude from -360 to 360, as in 46.5,-8",
                      flag->name, text);
}

bool read_frames(const Flag *flag, const char *text, void *place, Error *error) {
    const char *rest = text;
    const long long first = digits_take(&rest);
    const bool both = *rest == '-';
    rest += both;
    const long long last = both ? digits_take(&rest) : first;
    const bool fine = !*rest && first >= 0 && last >= first && last < flag->most;
    *(FrameRange *)place = fine ? (FrameRange){true, (int)first, (int)last} : (FrameRange){0};
    return fine || FAIL_INPUT(error,
                              "%s is %.40s, but must be a frame from 0 to %d, or the first and "
                              "the last, as in 0-23",
                              flag->name, text, flag->most - 1);
}

bool read_shard(const Flag *flag, const char *text, void *place, Error *error) {
    const char *rest = text;
    const long long index = digits_take(&rest);
    const bool both = *rest == '/';
    rest += both;
    const long long count = both ? digits_take(&rest) : 0;
    const bool fine = !*rest && index >= 0 && index < count && count <= flag->most;
    *(Shard *)place = fine ? (Shard){.index = (int)index, .count = (int)count} : (Shard){0};
    return fine || FAIL_INPUT(error,
                              "%s is %.40s, but must be I/N with I from 0 to N - 1, as in 0/4 to "
                              "3/4, and N up to %d",
                              flag->name, text, flag->most);
}

bool read_projection(const Flag *flag, const char *text, void *place, Error *error) {
    return choice_read(flag, ATLAS_PARAMS, text, place, error);
}

bool read_progress(const Flag *flag, const char *text, void *place, Error *error) {
    *(const char **)place = text;
    return strcmp(text, "bar") == 0 || strcmp(text, "json") == 0 ||
           FAIL_INPUT(error, "%s is %.40s, but must be bar or json", flag->name, text);
}

bool read_tile(const Flag *flag, const char *text, void *place, Error *error) {
    (void)flag;
    TileSet *tiles = place;
    tiles->is_one = true;
    return tile_parse(text, &tiles->tile, error);
}

bool read_level(const Flag *flag, const char *text, void *place, Error *error) {
    (void)flag;
    TileSet *tiles = place;
    tiles->is_level = true;
    return level_parse(text, &tiles->tile.level, error);
}

bool read_set(const Flag *flag, const char *text, void *place, Error *error) {
    Options *options = place;
    if (options->world.set_count == MAX_SETS) {
        return FAIL_INPUT(error, "%s may be given %d times; put the rest in a preset", flag->name,
                          MAX_SETS);
    }
    options->sets[options->world.set_count++] = text;
    options->world.sets = options->sets;
    return true;
}

bool read_device(const Flag *flag, const char *text, void *place, Error *error) {
    (void)flag;
    return device_choice_parse(text, place, error);
}
