#include "io/npy.h"

#include "io/output.h"

#include <stdint.h>

enum {
    PREAMBLE = 10,     /* the mark, the version and the length of the rest */
    HEADER_SIZE = 128, /* a multiple of 64, as the format asks */
    PIECE = 8192       /* values that pass through the output's buffer at once */
};

arn_status arn_npy_write(arn_context *context, const char *folder, const char *name, size_t rows,
                         size_t columns, const double *values)
{
    const uint16_t one = 1;
    const char preamble[PREAMBLE] = {'\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, HEADER_SIZE - PREAMBLE};
    arn_output output;
    arn_output_open(&output, context, folder, name, ARN_OUTPUT_WHOLE);
    arn_output_write(&output, preamble, PREAMBLE);
    arn_output_print(&output, "{'descr': '%cf8', 'fortran_order': False, 'shape': (%20zu,%20zu)}",
                     *(const char *)&one ? '<' : '>', rows, columns);
    arn_output_print(&output, "%*s\n", HEADER_SIZE - 1 - (int)output.buffered, "");
    for (size_t done = 0, count = rows * columns; done < count; done += PIECE)
        arn_output_write(&output, values + done,
                         (count - done < PIECE ? count - done : PIECE) * sizeof *values);
    return arn_output_close(&output);
}
