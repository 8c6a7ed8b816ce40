/* Looking inside the images that nvcc makes. */
#ifndef TESTS_BACKEND_MOCK_CUDA_IMAGE_H
#define TESTS_BACKEND_MOCK_CUDA_IMAGE_H

#include <stddef.h>

typedef struct mock_image {
    const char *machine_code; /* an ELF file, or NULL if the device needs the PTX */
    const char *ptx;
} mock_image;

/* Requires a fatbin that a device of this capability can run. */
mock_image open_image(const void *fatbin, int capability);

/* Fills in the sizes of a kernel's parameters. Returns their number, or 0 if there is no such
 * kernel. */
int read_parameters(mock_image image, const char *kernel, int room, size_t *sizes);

#endif
