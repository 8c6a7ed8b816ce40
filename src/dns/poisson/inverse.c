#include "dns/poisson/inverse.h"

#include "backend/memory.h"
#include "backend/shares.h"

#include <math.h>

enum {
    MOST = ARN_DNS_ROW_MOST
};

typedef struct task {
    const arn_dns_section *section;
    const arn_dns_inverse *inverse;
} task;

static int find_entry(const int *start, const int *columns, int row, int column)
{
    for (int k = start[row]; k < start[row + 1]; k++)
        if (columns[k] == column)
            return k;
    return -1;
}

/* With the small matrix of a row's pattern as L L', that row of G solves L' g = e_last. */
static void solve_row(int count, double a[MOST][MOST], double *g)
{
    for (int i = 0; i < count; i++)
        for (int j = 0; j <= i; j++) {
            for (int k = 0; k < j; k++)
                a[i][j] -= a[i][k] * a[j][k];
            a[i][j] = j < i ? a[i][j] * a[j][j] : 1 / sqrt(a[i][i]);
        }
    for (int i = count - 1; i >= 0; i--) {
        g[i] = i == count - 1;
        for (int j = i + 1; j < count; j++)
            g[i] -= a[j][i] * g[j];
        g[i] *= a[i][i];
    }
}

static void fill_row(const void *arguments, int node, int share)
{
    (void)share;
    const task *work = arguments;
    const arn_dns_section *section = work->section;
    const arn_dns_triangle *lower = work->inverse->triangles;
    const int first = lower->start[node], count = lower->start[node + 1] - first,
              *others = lower->others + first;
    int entries[MOST][MOST];
    for (int i = 0; i < count; i++)
        for (int j = 0; j <= i; j++)
            entries[i][j] = find_entry(section->start, section->columns, others[i], others[j]);

    const long columns = (long)section->parities * section->width;
    for (int parity = 0; parity < section->parities; parity++)
        for (int mode = 0; mode < section->modes; mode++) {
            double a[MOST][MOST] = {{0}}, g[MOST];
            for (int i = 0; i < count; i++)
                for (int j = 0; j <= i; j++)
                    a[i][j] = entries[i][j] < 0
                                  ? 0
                                  : arn_dns_section_entry(section, others[i], entries[i][j], parity,
                                                          section->eigenvalues[mode]);
            solve_row(count, a, g);
            for (int i = 0; i < count; i++)
                work->inverse
                    ->factors[(first + i) * columns + (long)parity * section->width + mode] =
                    (float)g[i];
        }
}

static void find_triangle(const arn_dns_section *section, const arn_dns_triangle *lower,
                          const arn_dns_triangle *found)
{
    const bool is_lower = found == lower;
    for (int node = 0, count = 0; node < section->nodes; node++) {
        for (int k = section->start[node]; k < section->start[node + 1]; k++) {
            const int other = section->columns[k];
            if (is_lower ? other > node : other < node || other >= section->nodes)
                continue;
            found->others[count] = other;
            found->places[count] =
                is_lower ? count : find_entry(lower->start, lower->others, other, node);
            count++;
        }
        found->start[node + 1] = count;
    }
}

void arn_dns_approximate_inverse(arn_arena *arena, const arn_dns_section *section,
                                 arn_dns_inverse *inverse)
{
    const arn_backend *backend = section->backend;
    const size_t most = (section->start[section->nodes] + section->nodes) / 2 + 1;
    const size_t count = most * section->parities * section->width;
    inverse->factors = ARN_NEW(arena, float, count);
    for (arn_dns_triangle *each = inverse->triangles; each < inverse->triangles + 2; each++) {
        *each = (arn_dns_triangle){ARN_NEW(arena, int, section->nodes + 1),
                                   ARN_NEW(arena, int, most), ARN_NEW(arena, int, most)};
        if (arena->failed)
            return;
        find_triangle(section, inverse->triangles, each);
    }
    arn_for_items(backend, (arn_span){0, section->nodes}, fill_row, &(task){section, inverse});
    inverse->factors = ARN_MOVE(arena, backend, inverse->factors, count);
    for (arn_dns_triangle *each = inverse->triangles; each < inverse->triangles + 2; each++)
        *each = (arn_dns_triangle){ARN_MOVE(arena, backend, each->start, section->nodes + 1),
                                   ARN_MOVE(arena, backend, each->others, most),
                                   ARN_MOVE(arena, backend, each->places, most)};
}
