#include "backend/library.h"

#include <dlfcn.h>
#include <string.h>

arn_status arn_library_open(arn_context *context, const char *file, const arn_symbol *symbols,
                            int count, void *functions, void **library)
{
    /* Drivers start threads that outlive their last user, so their code must stay. */
    *library = dlopen(file, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
    if (!*library)
        return ARN_FAIL(context, ARN_UNAVAILABLE, "its library cannot be loaded (%s)", dlerror());
    for (int k = 0; k < count; k++) {
        void *function = dlsym(*library, symbols[k].name);
        if (!function)
            return ARN_FAIL(context, ARN_UNAVAILABLE, "%s is too old: it lacks %s", file,
                            symbols[k].name);
        memcpy((char *)functions + symbols[k].offset, &function, sizeof function);
    }
    return ARN_OK;
}

void arn_library_close(void *library)
{
    if (library)
        dlclose(library);
}
