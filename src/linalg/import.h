/* A caller's arrays, in any format, to checked and sorted rows. */
#ifndef ARN_LINALG_IMPORT_H
#define ARN_LINALG_IMPORT_H

#include "arenite/matrix.h"
#include "linalg/csr.h"

/* The order is checked already, and so is the block size of BSR and DIA. */
arn_status arn_csr_import(arn_arena *arena, const arn_matrix_arrays *arrays, arn_csr *rows);

#endif
