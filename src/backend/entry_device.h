/* KERNEL on a device: an entry point with a group of threads for each row and panel. It takes the
 * tile's width, then the kernel's own arguments. */
#ifndef ARN_BACKEND_ENTRY_DEVICE_H
#define ARN_BACKEND_ENTRY_DEVICE_H

#include "backend/loops_device.h"

/* OpenCL has no addresses, so an array comes as a buffer and an offset in bytes. */
#if defined(__OPENCL_C_VERSION__)
#define ENTRY_IN(type, name) , GLOBAL const type *name, const long name##_offset
#define ENTRY_OUT(type, name) , GLOBAL type *name, const long name##_offset
#define ENTRY_ARRAY(type, name) , name + name##_offset / sizeof(type)
#else
#define ENTRY_IN KERNEL_IN
#define ENTRY_OUT KERNEL_OUT
#define ENTRY_ARRAY KERNEL_FORWARD
#endif

#define ENTRY_NAME_OF(name, variant) name##_##variant
#define ENTRY_NAME(name, variant) ENTRY_NAME_OF(name, variant)

/* The panels of a row are neighbours, so that they run together and share its coefficients in the
 * cache. */
#define KERNEL_ENTRY(name)                                                                      \
    KERNEL_ROW(name);                                                                           \
    DEVICE_ENTRY void ENTRY_NAME(name, ARN_VARIANT)(                                            \
        const int tile_width name##_ARGS(KERNEL_VAL, ENTRY_IN, ENTRY_OUT))                      \
    {                                                                                           \
        DECLARE_GROUP_MEMORY double group_memory[GROUP_MEMORY_SIZE];                            \
        const int width = PANEL_COLUMNS > 1 ? tile_width : 1, panels = width / PANEL_COLUMNS;   \
        const int row = GROUP / panels;                                                         \
        const arn_tile tile = {width, GROUP % panels * PANEL_COLUMNS + THREAD % PANEL_COLUMNS}; \
        name##_row(ROW_ARGUMENTS name##_ARGS(KERNEL_FORWARD, ENTRY_ARRAY, ENTRY_ARRAY));        \
    }

#define KERNEL(name) KERNEL_ENTRY(name) KERNEL_ROW(name)

#endif
