/* Every flag, and how its value is read. */
#include "options.h"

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

bool count_parse(const char *name, const char *text, int most, int *count, Error *error) {
    const char *rest = text;
    const long long value = digits_take(&rest);
    *count = (int)value;
    return (!*rest && value >= 1 && value <= most) ||
           FAIL_INPUT(error, "%s is %.40s, but must be a whole number from 1 to %d", name, text,
                      most);
}

static bool read_count(const Flag *flag, const char *text, void *place, Error *error) {
    return count_parse(flag->name, text, flag->most, place, error);
}

static bool read_text(const Flag *flag, const char *text, void *place, Error *error) {
    *(const char **)place = text;
    return *text || FAIL_INPUT(error, "%s is empty", flag->name);
}

static bool read_size(const Flag *flag, const char *text, void *place, Error *error) {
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

static bool read_input_size(const Flag *flag, const char *text, void *place, Error *error) {
    ReadOptions *read = place;
    SizeRequest size;
    const bool fine = read_size(flag, text, &size, error);
    read->width = size.width;
    read->height = size.height ? size.height : size.width;
    return fine;
}

static bool read_crop(const Flag *flag, const char *text, void *place, Error *error) {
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

static bool read_tiles(const Flag *flag, const char *text, void *place, Error *error) {
    Tiling *tiling = place;
    SizeRequest size;
    const bool fine = read_size(flag, text, &size, error);
    tiling->columns = size.width;
    tiling->rows = size.height;
    return fine;
}

static bool read_nodata(const Flag *flag, const char *text, void *place, Error *error) {
    return nodata_parse(text, place) ||
           FAIL_INPUT(error, "%s is %.40s, but must be a number or none", flag->name, text);
}

static bool read_range(const Flag *flag, const char *text, void *place, Error *error) {
    Range *range = place;
    const char *rest = text;
    range->given = number_take(&rest, &range->low) && *rest++ == ':' &&
                   number_take(&rest, &range->high) && !*rest && range->low < range->high;
    return range->given ||
           FAIL_INPUT(error, "%s is %.40s, but must be MIN:MAX with the lower first, as in 0:4000",
                      flag->name, text);
}

static bool read_length(const Flag *flag, const char *text, void *place, Error *error) {
    const char *rest = text;
    return (number_take(&rest, place) && !*rest && *(double *)place > 0) ||
           FAIL_INPUT(error, "%s is %.40s, but must be a number above 0", flag->name, text);
}

static bool read_time(const Flag *flag, const char *text, void *place, Error *error) {
    const char *rest = text;
    return (number_take(&rest, place) && !*rest && *(double *)place >= 0) ||
           FAIL_INPUT(error, "%s is %.40s, but must be seconds, 0 or more", flag->name, text);
}

static bool read_near(const Flag *flag, const char *text, void *place, Error *error) {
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

static bool read_tolerance(const Flag *flag, const char *text, void *place, Error *error) {
    Tolerance *tolerance = place;
    const char *rest = text;
    tolerance->given = number_take(&rest, &tolerance->value) && !*rest && tolerance->value >= 0;
    return tolerance->given ||
           FAIL_INPUT(error, "%s is %.40s, but must be a number, 0 or more", flag->name, text);
}

static bool read_seed(const Flag *flag, const char *text, void *place, Error *error) {
    WorldRequest *world = place;
    const char *rest = text;
    const long long seed = digits_take(&rest);
    world->seed = (uint32_t)seed;
    world->has_seed = !*rest && seed >= 0 && seed <= UINT32_MAX;
    return world->has_seed ||
           FAIL_INPUT(error, "%s is %.40s, but must be a whole number from 0 to %u", flag->name,
                      text, UINT32_MAX);
}

static bool read_seeds(const Flag *flag, const char *text, void *place, Error *error) {
    (void)flag;
    return seeds_parse(text, place, error);
}

static bool read_style(const Flag *flag, const char *text, void *place, Error *error) {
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

static bool read_path(const Flag *flag, const char *text, void *place, Error *error) {
    return choice_read(flag, scene_param("path"), text, place, error);
}

static bool read_between(const Flag *flag, const char *text, double *number, double least,
                         double most, Error *error) {
    const char *rest = text;
    return (number_take(&rest, number) && !*rest && *number >= least && *number <= most) ||
           FAIL_INPUT(error, "%s is %.40s, but must be a number from %g to %g", flag->name, text,
                      least, most);
}

static bool read_fps(const Flag *flag, const char *text, void *place, Error *error) {
    const Param *fps = scene_param("fps");
    return read_between(flag, text, place, fps->low, fps->high, error);
}

static bool read_scale(const Flag *flag, const char *text, void *place, Error *error) {
    const double least = 0.01;
    return read_between(flag, text, place, least, 1, error);
}

static bool standpoint_take(const char **text, Standpoint *at) {
    at->given = number_take(text, &at->latitude_deg) && *(*text)++ == ',' &&
                number_take(text, &at->longitude_deg) && fabs(at->latitude_deg) <= 90 &&
                fabs(at->longitude_deg) <= 360;
    return at->given;
}

static bool read_region(const Flag *flag, const char *text, void *place, Error *error) {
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

static bool read_standpoint(const Flag *flag, const char *text, void *place, Error *error) {
    const char *rest = text;
    return (standpoint_take(&rest, place) && !*rest) ||
           FAIL_INPUT(error,
                      "%s is %.40s, but must be a latitude from -90 to 90 and a "
                      "longitude from -360 to 360, as in 46.5,-8",
                      flag->name, text);
}

static bool read_frames(const Flag *flag, const char *text, void *place, Error *error) {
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

static bool read_whole(const Flag *flag, const char *text, void *place, Error *error) {
    const char *rest = text;
    const long long value = digits_take(&rest);
    *(int *)place = (int)value;
    return (!*rest && value >= 0 && value <= flag->most) ||
           FAIL_INPUT(error, "%s is %.40s, but must be a whole number from 0 to %d", flag->name,
                      text, flag->most);
}

static bool read_projection(const Flag *flag, const char *text, void *place, Error *error) {
    return choice_read(flag, ATLAS_PARAMS, text, place, error);
}

static bool read_tile(const Flag *flag, const char *text, void *place, Error *error) {
    (void)flag;
    TileSet *tiles = place;
    tiles->is_one = true;
    return tile_parse(text, &tiles->tile, error);
}

static bool read_level(const Flag *flag, const char *text, void *place, Error *error) {
    (void)flag;
    TileSet *tiles = place;
    tiles->is_level = true;
    return level_parse(text, &tiles->tile.level, error);
}

static bool read_set(const Flag *flag, const char *text, void *place, Error *error) {
    Options *options = place;
    if (options->world.set_count == MAX_SETS) {
        return FAIL_INPUT(error, "%s may be given %d times; put the rest in a preset", flag->name,
                          MAX_SETS);
    }
    options->sets[options->world.set_count++] = text;
    options->world.sets = options->sets;
    return true;
}

static bool read_device(const Flag *flag, const char *text, void *place, Error *error) {
    (void)flag;
    return device_choice_parse(text, place, error);
}

#define AT(member) offsetof(Options, member)

enum {
    MAX_THREADS = 1024,
    MAX_REPEATS = 1000,
    MAX_CROP = 1 << 30,
    MAX_TILES = 256,
    MAX_LODS = 12,
    MAX_REGION_M = 40000000,
    MAX_DETAIL = 4096,
    MAX_BITS = 16
};

const Flag FLAGS[] = {
    {"-o", "PATH", FLAGS_OUTPUT, read_text, AT(output),
     "Where to write; - is standard output. Also --output.", 0},
    {"--format", "NAME", FLAGS_HEIGHTS | FLAGS_BAKE, read_text, AT(format),
     "exr, tif, png, r16, raw, r32, asc, terrain-rgb, terrarium, rg16, nrrd, or a mesh's, whatever "
     "the "
     "extension.",
     0},
    {"--format", "png|exr", FLAGS_RENDER, read_text, AT(format),
     "The format, whatever the extension.", 0},
    {"--range", "MIN:MAX", FLAGS_HEIGHTS | FLAGS_BAKE, read_range, AT(write.range),
     "The metres that integer heights span; by default their own.", 0},
    {"--compression", "NAME", FLAGS_HEIGHTS | FLAGS_BAKE | FLAGS_RENDER, read_text,
     AT(write.compression),
     "For exr rle, zips, zip or piz; for tif deflate, lzw or zstd; for nrrd gzip. By default none.",
     0},
    {"--rgb", NULL, FLAGS_HEIGHTS | FLAGS_BAKE, NULL, AT(write.as_rgb),
     "Write an EXR's values to R, G and B alike, in place of Y.", 0},
    {"--bits", "8|16", FLAGS_HEIGHTS | FLAGS_BAKE | FLAGS_RENDER, read_count, AT(write.bits),
     "A PNG's depth; by default 8 for colour and 16 for the rest.", MAX_BITS},
    {"--with-state", NULL, FLAGS_HEIGHTS | FLAGS_TERRAIN, NULL, AT(with_state),
     "Keep sediment, snow, water, wear and deposit in the EXR, as -o - does.", 0},
    {"--layers", "A,B", FLAGS_ERODE, read_text, AT(world.add_layers),
     "The layers to run; by default stream_power,droplet,thermal, and on a planet stream_power.",
     0},
    {"--preset", "PRESET", FLAGS_ERODE, read_text, AT(world.add_simulations),
     "Run this preset's simulations instead.", 0},
    {"--maps", "A,B", FLAGS_BAKE, read_text, AT(maps), "The maps to write; by default all.", 0},
    {"--target", "NAME", FLAGS_BAKE | FLAGS_TERRAIN, read_text, AT(target),
     "Write what unreal, unity, godot, blender or web needs, and print the numbers to type in.", 0},
    {"--tiles", "CxR", FLAGS_HEIGHTS | FLAGS_BAKE | FLAGS_TERRAIN, read_tiles, AT(world.tiling),
     "Cut the result into tiles that share their edge samples.", MAX_TILES},
    {"--abut", NULL, FLAGS_HEIGHTS | FLAGS_BAKE | FLAGS_TERRAIN, NULL, AT(world.tiling.abut),
     "Make those tiles share no samples.", 0},
    {"--projection", "equirect|cube", FLAGS_HEIGHTS | FLAGS_BAKE | FLAGS_PLANET, read_projection,
     AT(world.projection), "Of a planet's maps; by default equirect, but cube for erode.", 0},
    {"--tile", "F/L/X/Y", FLAGS_HEIGHTS | FLAGS_BAKE | FLAGS_PLANET, read_tile, AT(world.tiles),
     "Write this tile of a planet: face 0 to 5, level 0 to 23, column and row.", 0},
    {"--level", "L", FLAGS_HEIGHTS | FLAGS_BAKE | FLAGS_PLANET, read_level, AT(world.tiles),
     "Write all its tiles of this level; names take {face} {level} {x} {y}.", 0},
    {"--border", "N", FLAGS_HEIGHTS | FLAGS_BAKE | FLAGS_PLANET, read_whole, AT(world.tiles.border),
     "Samples on every side of a tile, beyond its 65x65.", TILE_MOST_BORDER},
    {"--mesh", "FORMAT", FLAGS_BAKE, read_text, AT(mesh), "Write a mesh too: glb, ply, obj or stl.",
     0},
    {"--max-error", "M", FLAGS_HEIGHTS | FLAGS_BAKE, read_tolerance, AT(max_error),
     "How far a mesh may stray from the heights, in metres.", 0},
    {"--lods", "N", FLAGS_HEIGHTS | FLAGS_BAKE, read_count, AT(lods),
     "A mesh's levels of detail; by default 1.", MAX_LODS},
    {"--time", "T", FLAGS_HEIGHTS | FLAGS_BAKE | FLAGS_VOLUME, read_time, AT(world.volume.time_s),
     "Take a volume as it is after so many seconds of its edits; by default 0. Pictures have "
     "scene.start_s.",
     0},
    {"--probe", "FILE.csv", FLAGS_BAKE | FLAGS_VOLUME, read_text, AT(world.volume.probe),
     "Read rows of x,y,z, and print x,y,z,psi,ax,ay,az for each.", 0},
    {"--detail", "N", FLAGS_HEIGHTS | FLAGS_BAKE | FLAGS_VOLUME, read_count,
     AT(world.volume.detail),
     "The cells across a volume at which its mesh is finest; by default the grid's.", MAX_DETAIL},
    {"--near", "X,Y,Z", FLAGS_HEIGHTS | FLAGS_BAKE | FLAGS_VOLUME, read_near, AT(world.volume),
     "Make that mesh finest at this point, and coarser away from it.", 0},
    {"--blocky", NULL, FLAGS_HEIGHTS | FLAGS_BAKE | FLAGS_VOLUME, NULL, AT(world.volume.blocky),
     "Keep that mesh's vertices at the middles of the cells' edges.", 0},
    {"--states", "FILE.csv", FLAGS_ORBIT, read_text, AT(states),
     "Write t,name,x,y,z,vx,vy,vz for all that moves; - is standard output.", 0},
    {"--every", "T", FLAGS_ORBIT, read_length, AT(every_s), "The seconds between those states.", 0},
    {"--resolution", "WxH", FLAGS_RENDER, read_size, AT(resolution),
     "Pixels; by default 1920x1080.", FRAME_MAX_SIDE},
    {"--samples", "N", FLAGS_RENDER, read_count, AT(samples), "Rays for each pixel; by default 6.",
     FRAME_MAX_SAMPLES},
    {"--scale", "S", FLAGS_RENDER, read_scale, AT(scale),
     "Render this much smaller and enlarge, for a draft: 0.5 takes a quarter of the rays.", 0},
    {"--path", "P", FLAGS_RENDER, read_path, AT(path),
     "A sequence that needs no set-up: turntable, flyover, descent or morph.", 0},
    {"--at", "LAT,LON", FLAGS_RENDER, read_standpoint, AT(world.at),
     "Where on a planet the camera stands, or a descent lands.", 0},
    {"--length", "N", FLAGS_RENDER, read_count, AT(length),
     "The frames in the sequence; by default 240.", SEQUENCE_MAX_LENGTH},
    {"--fps", "F", FLAGS_RENDER, read_fps, AT(fps), "Frames a second; by default 24.", 0},
    {"--frames", "A-B", FLAGS_RENDER, read_frames, AT(frames),
     "Render only these frames of it, or one; inclusive, from 0.", SEQUENCE_MAX_LENGTH},
    {"--style", "S", FLAGS_RENDER, read_style, AT(style),
     "photo, clay, relief, map:NAME, retro or pixel; by default the scene's.", 0},
    {"--sheet", "seeds|layers", FLAGS_RENDER, read_text, AT(sheet),
     "Draw a labelled contact sheet: of --seeds, or of the stack layer by layer.", 0},
    {"--size", "N|WxH", FLAGS_WORLD, read_size, AT(world.size),
     "Samples: the longer side, with square cells, or both sides. Of a cube map, one face's side.",
     RASTER_MAX_SIDE},
    {"--region", "LAT,LON,WIDTH_M", FLAGS_WORLD, read_region, AT(world.region),
     "Cut a square out of a planet, and treat it as a terrain.", MAX_REGION_M},
    {"--fit", "crop|pad|stretch", FLAGS_WORLD | FLAGS_TERRAIN, read_text, AT(world.fit),
     "What to do with ground of another shape than the size.", 0},
    {"--fill-voids", NULL, FLAGS_WORLD | FLAGS_TERRAIN, NULL, AT(world.fill_voids),
     "Fill no-data smoothly.", 0},
    {"--deterrace", NULL, FLAGS_WORLD | FLAGS_TERRAIN, NULL, AT(world.deterrace),
     "Smooth the stairs of 8-bit or whole-metre heights.", 0},
    {"--seed", "S", FLAGS_WORLD, read_seed, AT(world), "Another seed.", 0},
    {"--seeds", "LIST", FLAGS_WORLD, read_seeds, AT(seeds),
     "Several seeds, as in 1-100 or 1,5,9-12, with {seed} in the names to write.", 0},
    {"--set", "PATH=VALUE", FLAGS_WORLD, read_set, 0,
     "Change any preset value, as in layers.base.height_m=900.", 0},
    {"--look", "PRESET", FLAGS_WORLD, read_text, AT(world.look),
     "Borrow this preset's colors and scene.", 0},
    {"--until", "ID", FLAGS_WORLD, read_text, AT(world.selection.until),
     "Stop after this layer. With --with-state, the file can serve a freeze layer.", 0},
    {"--no-simulation", NULL, FLAGS_WORLD, NULL, AT(world.selection.no_simulation),
     "Leave out every simulation, to see the ground before them.", 0},
    {"--cache", "DIR", FLAGS_WORLD, read_text, AT(cache),
     "Keep the state after costly layers there, and resume from it. Also TELLUS_CACHE.", 0},
    {"--cache-mb", "N", FLAGS_WORLD, read_count, AT(cache_mb),
     "The cache's cap in MiB; by default 4096. Also TELLUS_CACHE_MB.", MAX_CACHE_MB},
    {"--no-cache", NULL, FLAGS_WORLD, NULL, AT(no_cache), "Neither read nor write a cache.", 0},
    {"--watch", NULL, FLAGS_WORLD, NULL, AT(watch),
     "Build again whenever the preset, or a file that it names, is saved.", 0},
    {"--save-preset", "FILE", FLAGS_WORLD, read_text, AT(job.preset_path),
     "Write the preset with every value filled in.", 0},
    {"--report", "FILE", FLAGS_WORLD, read_text, AT(job.report_path),
     "Write timings and the outputs' hashes as JSON.", 0},
    {"--crop", "X,Y,W,H", FLAGS_READ, read_crop, AT(world.read.crop),
     "Read only this window of the input, in samples from its north-west corner.", MAX_CROP},
    {"--channel", "NAME", FLAGS_READ, read_text, AT(world.read.channel),
     "The input's channel by name, or its band by number from 1.", 0},
    {"--input-format", "NAME", FLAGS_READ, read_text, AT(world.read.format),
     "The input's format, where its content does not tell.", 0},
    {"--input-nodata", "V|none", FLAGS_READ, read_nodata, AT(world.read),
     "The stored value that marks voids; none turns the guessing off.", 0},
    {"--input-size", "N|WxH", FLAGS_READ, read_input_size, AT(world.read),
     "The size of a raw input.", MAX_CROP},
    {"--input-range", "MIN:MAX", FLAGS_READ, read_range, AT(world.read.range_m),
     "The metres that an integer input spans.", 0},
    {"--cell-m", "M", FLAGS_READ, read_length, AT(world.read.cell_m),
     "The size of the input's cells.", 0},
    {"--mesh-unit", "m|km", FLAGS_WORLD | FLAGS_VOLUME, read_text, AT(world.volume.mesh_unit),
     "The unit of an OBJ input; by default m.", 0},
    {"--density", "D", FLAGS_WORLD | FLAGS_VOLUME, read_length, AT(world.volume.density_kg_m3),
     "Its density, in kg/m³.", 0},
    {"--mass", "M", FLAGS_WORLD | FLAGS_VOLUME, read_length, AT(world.volume.mass_kg),
     "Or its mass, in kg.", 0},
    {"--size", "N,N", FLAGS_BENCH, read_text, AT(sizes),
     "The sizes to time; by default 1024, and 128 for a volume.", 0},
    {"--device", "D,D", FLAGS_BENCH, read_text, AT(devices),
     "The devices to time; by default auto.", 0},
    {"--repeats", "N", FLAGS_BENCH, read_count, AT(repeats),
     "Runs after the warm-up; by default 5.", MAX_REPEATS},
    {"--kernels", NULL, FLAGS_BENCH, NULL, AT(job.device.time_kernels),
     "Time each kernel too, which costs a little.", 0},
    {"--device", "D", FLAGS_DEVICE, read_device, AT(job.device.choice),
     "auto, cpu, cuda, cuda:N, or portable: the CPU without AVX2.", 0},
    {"--twin", "D", FLAGS_DEVICE, read_device, AT(job.device.twin),
     "Repeat every kernel on this device, and fail at the first that differs.", 0},
    {"--threads", "N", FLAGS_DEVICE | FLAGS_BENCH, read_count, AT(job.device.threads),
     "By default, the cores that this process may use.", MAX_THREADS},
    {"--max-abs", "X", FLAGS_DIFF, read_tolerance, AT(max_abs),
     "Accept differences up to this size.", 0},
    {"--rms", "X", FLAGS_DIFF, read_tolerance, AT(rms),
     "Accept a root mean square difference up to this.", 0},
    {"--json", NULL, FLAGS_JSON, NULL, AT(json), "Print JSON.", 0},
    {"--recipe", NULL, FLAGS_INFO, NULL, AT(recipe),
     "Print only the preset that rebuilds it, naming files from the working folder.", 0},
    {"--markdown", NULL, FLAGS_HELP, NULL, AT(markdown), "Print the whole reference as Markdown.",
     0},
    {"--quiet", NULL, FLAGS_ALWAYS, NULL, AT(quiet), "No progress or notices; errors only.", 0},
    {"--help", NULL, FLAGS_ALWAYS, NULL, AT(help), "Show this.", 0},
    {0},
};
