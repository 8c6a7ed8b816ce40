/* The section of an extruded geometry. A transform along the extrusion leaves one problem on it for
 * each mode: (A + eigenvalue areas) x = areas b.
 *
 * If the section is its own mirror image, only a half or a quarter of it is kept, with one problem
 * for each choice of even or odd parts. Each rank has a rectangle of that, with all the modes. A
 * vector holds each node's parities in turn, and each parity's modes in a run of `width`. */
#ifndef ARN_DNS_POISSON_SECTION_H
#define ARN_DNS_POISSON_SECTION_H

#include "dns/grid/grid.h"

#define ARN_DNS_ROW_MOST (4 * ARN_DNS_HALO + 1) /* entries */

typedef struct arn_dns_section {
    const arn_backend *backend;
    arn_dns_problem problem; /* with the extruded obstacles alone */
    arn_dns_regions regions;
    int axis, across[2];
    int modes, width;
    const double *eigenvalues;

    bool is_mirrored[2];
    int parities;
    int kept[2], parts[2]; /* cells, and rectangles */
    arn_index_box own;

    /* The rank's own nodes come first, and then the ghosts by their ranks. Within a rank they go
     * by `names`, which count the kept cells. */
    int nodes, ghosts;
    long *names;
    int *ranks;
    double *areas;        /* 0 in solids, whose rows are those of the identity */
    int *start, *columns; /* by rows, with rising columns */
    double *values;       /* for each entry, those of the parities */
} arn_dns_section;

/* Chooses the rectangles. The section must then stay in its place. */
arn_status arn_dns_cut_section(arn_arena *arena, const arn_backend *backend,
                               const arn_dns_problem *problem, int axis, bool uses_symmetry,
                               arn_dns_section *section);

/* An arn_dns_layout of a section: the rank's rectangle, and its mirror images in the places of the
 * parities. */
int arn_dns_list_images(const void *user, int rank, arn_dns_piece *pieces);

arn_status arn_dns_assemble_section(arn_arena *arena, arn_dns_section *section);

/* Brings a vector's ghosts from their ranks. */
void arn_dns_plan_section_ghosts(arn_arena *arena, const arn_dns_section *section,
                                 arn_dns_transfer *transfer);

/* An entry of one problem's matrix. The singular one has a doubled diagonal in each region, which
 * leaves the solution of a solvable system as it is, but for a constant. */
double arn_dns_section_entry(const arn_dns_section *section, int row, int entry_number, int parity,
                             double eigenvalue);

#endif
