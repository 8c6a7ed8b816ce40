/* What the writers of fields and of statistics share. */
#ifndef ARN_DNS_RUN_FILES_H
#define ARN_DNS_RUN_FILES_H

#include "dns/run/run.h"
#include "io/mesh_file.h"

/* On ranks that do not write, the file stays closed and takes planes idly. The `averaged` axes, a
 * bit for each, have one cell. It also reports a failure of `scratch`, which holds the mesh. */
arn_status arn_dns_open_mesh_file(const arn_dns_run *run, arn_arena *scratch, const char *name,
                                  unsigned averaged, int quantity_count,
                                  const char *const *quantities, arn_mesh_file *file);

#endif
