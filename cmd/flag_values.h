/* The readers of the flags' values, by what each takes its `place` to be. */
#pragma once
#include "options.h"

/* An int, from 1 or from 0 to the flag's most. */
FlagRead read_count, read_whole;

/* A double. */
FlagRead read_positive, read_time, read_fps, read_scale;

/* A const char *. */
FlagRead read_text, read_folder, read_style, read_camera_path, read_projection, read_progress;

/* In turn a SizeRequest, Window, Tiling, Range, Tolerance, Seeds, Region, Standpoint, FrameRange,
 * Shard and DeviceChoice. */
FlagRead read_size, read_crop, read_tiles, read_range, read_tolerance, read_seeds, read_region,
    read_standpoint, read_frames, read_shard, read_device;

/* A Tolerance that may be a percentage. */
FlagRead read_allowance;

/* Parts of a ReadOptions. */
FlagRead read_input_size, read_nodata;

/* Parts of a TileSet. */
FlagRead read_tile, read_level;

/* In turn parts of a VolumeRequest, of a WorldRequest and of the Options. */
FlagRead read_near, read_seed, read_set;
