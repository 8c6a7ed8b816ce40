/* The examples that are built into the program. */
#include "server.h"

#include <errno.h>
#include <string.h>

extern const char *const example_files[]; /* a path and a text for each */

int list_examples(request *asked)
{
    json_t *paths = json_array();
    for (const char *const *file = example_files; *file; file += 2)
        json_array_append_new(paths, json_string(*file));
    return send_json(asked, 200, json_pack("{so}", "files", paths));
}

static bool is_of_example(const char *path, const char *name)
{
    const char *folder = strchr(path, '/') + 1;
    return strncmp(folder, name, strlen(name)) == 0 && folder[strlen(name)] == '/';
}

/* A file that is there already is the user's, and stays. */
int copy_example(request *asked)
{
    bool is_known = false;
    for (const char *const *file = example_files; *file; file += 2) {
        if (!is_of_example(*file, asked->rest))
            continue;
        const int status = check_path(asked, *file);
        if (status != 0)
            return send_problem(asked, status);
        new_file copy = begin_file(*file);
        const bool is_whole =
            copy.descriptor >= 0 && write_all(copy.descriptor, file[1], strlen(file[1]));
        const int error = finish_file(&copy, *file, is_whole, false);
        if (error != 0 && error != EEXIST)
            return REFUSE(asked, 409, "cannot write %s: %s", *file, strerror(error));
        is_known = true;
    }
    return is_known ? send_json(asked, 200, json_pack("{ss+}", "folder", "examples/", asked->rest))
                    : REFUSE(asked, 404, "there is no such example");
}
