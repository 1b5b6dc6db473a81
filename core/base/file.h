/* Reading whole files, and writing them so that a final name never holds a partial one.
 * The path "-" is standard input or standard output. */
#pragma once
#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

/* `data` is the owner's to free, and has a NUL after its last byte. */
typedef struct {
    unsigned char *data;
    size_t size;
    bool is_mapped; /* by file_map: read-only, and released by bytes_free alone */
} Bytes;

/* A missing, unreadable, empty or oversize file is ERROR_INPUT. */
bool file_read(const char *path, size_t most_bytes, Bytes *bytes, Error *error);

/* The same, but a large file is mapped, whatever its size, so that only what is used is read. */
bool file_map(const char *path, size_t most_bytes, Bytes *bytes, Error *error);
void bytes_free(Bytes *bytes);

/* Of a plain file's bytes. False if there is none, or it cannot be read. */
bool file_checksum(const char *path, uint64_t *checksum);

/* The listener hears of each file just before it is read, and of each that file_exists is asked of.
 */
void file_listen(void (*listener)(const char *path));

/* "-" does, and a folder is no file. */
bool file_exists(const char *path);

/* Whether `path` is "-", a device or a pipe: written in place, with nothing beside it. */
bool file_is_stream(const char *path);

bool file_is_folder(const char *path);

/* Finds, before the work is done, a folder that cannot be written in or made. It makes nothing. */
bool file_check_writable(const char *path, Error *error);

/* What a message calls the input `path`. */
const char *file_input_name(const char *path);

/* The outputs of one command. Each is written under a temporary name beside its final one, and
 * all are renamed together, so a failure leaves none of them and harms no earlier result.
 * Threads may write into one batch, but must have closed their files before it is committed.
 * The program should ignore SIGXFSZ, so that a file size limit is an error like a full disk. */
typedef struct FileBatch FileBatch;

FileBatch *file_batch_begin(void);

/* Makes missing folders, then writes, checks and closes. */
bool file_batch_write(FileBatch *batch, const char *path, const void *data, size_t size,
                      Error *error);

/* The same in pieces. A failed write is remembered, and reported by closing, which frees `output`
 * and must follow every open. Discarding closes a file that is not to be committed. */
typedef struct FileOutput FileOutput;

FileOutput *file_batch_open(FileBatch *batch, const char *path, Error *error);
void file_output_write(FileOutput *output, const void *data, size_t size);
bool file_output_close(FileOutput *output, Error *error);
void file_output_discard(FileOutput *output);

/* Moves to where the next write goes. False for a stream, which cannot. */
bool file_output_seek(FileOutput *output, size_t position);

/* For one that can seek: where the next write goes; what was written at a position, or false; and
 * taking back all that was. */
size_t file_output_position(const FileOutput *output);
bool file_output_read(FileOutput *output, size_t position, void *data, size_t size);
void file_output_empty(FileOutput *output);

/* From now on its files wait in the temporary folder, and their paths are names in an archive. */
void file_batch_spool(FileBatch *batch);

/* Writes those files to standard output as a tar archive, by name, and ends the spooling. */
bool file_batch_archive(FileBatch *batch, Error *error);

/* From now on its files, and what goes to a stream, wait in memory until they are committed. One
 * thread at a time may use such a batch. */
void file_batch_keep_in_memory(FileBatch *batch);

/* Writes out what waits in memory, as committing does first. */
bool file_batch_settle(FileBatch *batch, Error *error);

/* Lets work be done again without saying anything twice on standard output. Nothing passes while
 * the gate is shut, and a later batch with the same gate sends only what the earlier ones did not.
 */
typedef struct {
    bool (*is_shut)(const void *context);
    const void *context;
    size_t sent, offered;
    bool has_used_another; /* stream, which cannot be taken up again */
} StreamGate;

void file_batch_gate(FileBatch *batch, StreamGate *gate);

/* A whole file that waits to be committed: as it was named, and where it lies. */
typedef struct {
    const char *name, *temporary;
} FileWaiting;

/* The caller frees the list, whose texts the batch owns. */
FileWaiting *file_batch_list(const FileBatch *batch, size_t *count);

/* Whether a file of that name waits to be committed. */
bool file_batch_holds(const FileBatch *batch, const char *path);

/* The listener hears of each file that any batch has just put into place. */
void file_batch_listen(void (*listener)(const char *path));

/* Renames every file written so far. */
bool file_batch_commit(FileBatch *batch, Error *error);

/* Removes whatever was not committed, with the folders made for it, and frees the batch. */
void file_batch_end(FileBatch *batch);

/* Removes the temporary files of every open batch. Safe in a signal handler. The caller must then
 * end the process: a thread that would make another file waits for that. */
void file_batch_abandon_all(void);
