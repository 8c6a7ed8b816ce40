/* Copies of the stored samples in tests/formats, for a test to work on. Failures abort. */
#ifndef TESTS_SUPPORT_SAMPLES_H
#define TESTS_SUPPORT_SAMPLES_H

#include <stddef.h>

#define SAMPLES PROJECT_DIR "/tests/formats/1"

/* Copies them into a new folder, which becomes the working one, and is removed at the exit. */
void enter_copy_of_samples(void);

/* Puts a copy of a file or a folder in the place of whatever is at `to`. */
void copy_tree(const char *from, const char *to);
void remove_tree(const char *path);

void write_file(const char *path, const void *bytes, size_t size);

/* The caller frees the bytes, which a zero follows. NULL if there is no such file. */
char *read_file(const char *path, size_t *size);

#endif
