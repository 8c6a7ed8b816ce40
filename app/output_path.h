/* What can be known of an output file before the work that fills it. */
#ifndef APP_OUTPUT_PATH_H
#define APP_OUTPUT_PATH_H

#include <stdbool.h>

/* Whether both lead to one regular file, by whatever names. */
bool is_same_file(const char *path, const char *other_path);

/* Whether it leads to the pipe or file that standard output goes to. */
bool is_redirected_stdout(const char *path);

/* The errno that writing the file is bound to give, or 0. It changes no file. */
int foresee_write_error(const char *path);

#endif
