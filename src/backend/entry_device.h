/* KERNEL on a device: an entry point for a grid of rows by panels. It takes the tile's width, then
 * the kernel's own arguments. */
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

#define KERNEL(name)                                                                             \
    KERNEL_ROW(name);                                                                            \
    DEVICE_ENTRY void name(const int tile_width name##_ARGS(KERNEL_VAL, ENTRY_IN, ENTRY_OUT))    \
    {                                                                                            \
        DECLARE_GROUP_MEMORY double group_memory[ARN_GROUP];                                     \
        const int row = DEVICE_ROW;                                                              \
        const arn_tile tile = {PANEL_COLUMNS > 1 ? tile_width : 1,                               \
                               PANEL_COLUMNS > 1 ? DEVICE_PANEL * ARN_PANEL + THREAD % ARN_PANEL \
                                                 : 0};                                           \
        name##_row(ROW_ARGUMENTS name##_ARGS(KERNEL_FORWARD, ENTRY_ARRAY, ENTRY_ARRAY));         \
    }                                                                                            \
    KERNEL_ROW(name)

#endif
