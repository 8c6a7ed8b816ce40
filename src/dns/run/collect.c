/* Between the ranks' arrays and parts of the whole mesh, a plane at a time. */
#include "backend/memory.h"
#include "dns/run/run.h"

#include <string.h>

static size_t plane_bytes(const arn_dns_piece *piece)
{
    const long lines = arn_box_length(&piece->box, ARN_Y) - 1L;
    return (lines * piece->view.strides[ARN_Y] + arn_box_length(&piece->box, ARN_X)) *
           sizeof(double);
}

static long plane_offset(const arn_dns_piece *piece, int k)
{
    return piece->view.offset + (k - piece->box.low[ARN_Z]) * piece->view.strides[ARN_Z];
}

arn_dns_piece arn_dns_fetch_plane(const arn_dns_run *run, const arn_dns_piece *piece,
                                  const double *array, int k)
{
    arn_dns_piece plane = *piece;
    plane.box.low[ARN_Z] = k;
    plane.box.high[ARN_Z] = k + 1;
    plane.view.offset = 0;
    if (arn_box_nodes(&plane.box) > 0)
        arn_backend_download(&run->backend, run->own_plane, array + plane_offset(piece, k),
                             plane_bytes(piece));
    return plane;
}

static long place_in(const arn_index_box *box, const int cell[3])
{
    long place = 0;
    for (int axis = ARN_Z; axis >= ARN_X; axis--)
        place = place * arn_box_length(box, axis) + cell[axis] - box->low[axis];
    return place;
}

void arn_dns_collect(const arn_dns_run *run, const arn_dns_piece *piece, const double *array,
                     bool sums_x, const arn_index_box *box, double *values)
{
    memset(values, 0, arn_box_nodes(box) * sizeof *values);
    arn_index_box own = arn_box_common(*box, &piece->box);
    own.low[ARN_X] = sums_x ? piece->box.low[ARN_X] : own.low[ARN_X];
    own.high[ARN_X] = sums_x ? piece->box.high[ARN_X] : own.high[ARN_X];
    for (int k = own.low[ARN_Z]; arn_box_nodes(&own) > 0 && k < own.high[ARN_Z]; k++) {
        const arn_dns_piece plane = arn_dns_fetch_plane(run, piece, array, k);
        for (int j = own.low[ARN_Y]; j < own.high[ARN_Y]; j++) {
            const double *from =
                run->own_plane + arn_dns_view_from(&plane, (int[]){own.low[ARN_X], j, k}).offset;
            double *to = values + place_in(box, (int[]){sums_x ? 0 : own.low[ARN_X], j, k});
            for (int i = 0; i < arn_box_length(&own, ARN_X); i++)
                to[sums_x ? 0 : i] += from[i];
        }
    }
    arn_split_sum(run->backend.split, values, arn_box_nodes(box), 0);
}

void arn_dns_distribute(const arn_dns_run *run, const arn_dns_piece *piece, double *array,
                        const arn_index_box *box, const double *values)
{
    const arn_index_box own = arn_box_common(*box, &piece->box);
    for (int k = own.low[ARN_Z]; arn_box_nodes(&own) > 0 && k < own.high[ARN_Z]; k++) {
        const arn_dns_piece plane = arn_dns_fetch_plane(run, piece, array, k);
        for (int j = own.low[ARN_Y]; j < own.high[ARN_Y]; j++) {
            const int first[3] = {own.low[ARN_X], j, k};
            memcpy(run->own_plane + arn_dns_view_from(&plane, first).offset,
                   values + place_in(box, first), arn_box_length(&own, ARN_X) * sizeof *values);
        }
        arn_backend_upload(&run->backend, array + plane_offset(piece, k), run->own_plane,
                           plane_bytes(piece));
    }
}
