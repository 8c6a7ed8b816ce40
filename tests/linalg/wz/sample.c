#include "sample.h"

#include "core/hash.h"

#include <math.h>
#include <stdlib.h>

/* Between -1 and 1, and the same for the same keys. */
static double random_at(int first, int second, int third)
{
    const int keys[] = {first, second, third, 0};
    uint64_t seed = arn_hash(0, keys, sizeof keys);
    return next_random(&seed);
}

static int floor_of(int i, int divisor)
{
    return i >= 0 ? i / divisor : -((divisor - 1 - i) / divisor);
}

static bool has_blocks(const sample *s)
{
    return s->method == ARN_WZ_TOEPLITZ || s->method == ARN_WZ_BLOCK;
}

/* The matrix is cut out of an endless one, whose entries beyond the cut become margins. */
static double endless_entry(const sample *s, flavour kind, int i, int j)
{
    if (i == j || (has_blocks(s) && abs(floor_of(i, s->size) - floor_of(j, s->size)) > 1))
        return 0;
    const int row = kind >= NO_MARGIN && j < i ? j : i;
    const int key = s->method == ARN_WZ_TOEPLITZ ? row - floor_of(row, s->size) * s->size : row;
    const double number = random_at(key, kind >= NO_MARGIN ? abs(j - i) : j - i, s->order);
    return kind == CONTRAST ? -pow(10, 6 * number) : kind == NO_MARGIN ? -1.5 - number : number;
}

static void fill_row(const sample *s, flavour kind, int i)
{
    double sum = 0;
    for (int j = i - s->reach; j <= i + s->reach; j++)
        sum +=
            fabs(kind == BY_COLUMNS ? endless_entry(s, kind, j, i) : endless_entry(s, kind, i, j));
    const double own = random_at(s->method == ARN_WZ_TOEPLITZ ? i % s->size : i, 0, -1);
    const double scale = kind == SCALED_ROWS ? pow(10, 100 * own) : 1;
    ROW_COLUMNS (s, i, j) {
        const bool is_apart = s->method == ARN_WZ_TRIDIAGONAL && i / s->size != j / s->size;
        *entry_of(s, i, j) = is_apart ? 0 : scale * endless_entry(s, kind, i, j);
    }
    const double diagonal = sum == 0 ? 1 : kind >= NO_MARGIN ? sum : 1.1 * sum;
    *entry_of(s, i, i) = scale * (kind == NEGATIVE && own < 0.5 ? -diagonal : diagonal);
}

sample make_sample(arn_wz_method method, int order, int size, flavour kind)
{
    sample s = {method, order, size, .reach = size};
    if (method == ARN_WZ_DENSE || method == ARN_WZ_TRIDIAGONAL)
        s.reach = method == ARN_WZ_DENSE ? order : 1;
    else if (has_blocks(&s))
        s.reach = 2 * size - 1;
    s.band = ARN_NEW(&arena, double, order *(2L * s.reach + 1));
    for (int i = 0; i < order; i++)
        fill_row(&s, kind, i);
    return s;
}

double *entry_of(const sample *s, int i, int j)
{
    return s->band + i * (2L * s->reach + 1) + s->reach + j - i;
}

double value_of(const sample *s, int i, int j)
{
    return j < 0 || j >= s->order ? NAN : abs(i - j) > s->reach ? 0 : *entry_of(s, i, j);
}

double margin_of(const sample *s, int i)
{
    long double margin = 2 * fabs(*entry_of(s, i, i));
    ROW_COLUMNS (s, i, j)
        margin -= fabs(*entry_of(s, i, j));
    return (double)margin;
}

static const double *copy_blocks(const sample *s, int offset)
{
    const bool is_toeplitz = s->method == ARN_WZ_TOEPLITZ;
    const int q = has_blocks(s) ? s->size : 1, rows = is_toeplitz ? q : s->order;
    const int shift = is_toeplitz && offset < 0 && s->order > q ? q : 0;
    double *blocks = ARN_NEW(&arena, double, (size_t)rows *q);
    for (int i = shift; i < shift + rows; i++)
        for (int k = 0, j = (i / q + offset) * q; k < q; k++, j++) {
            const bool is_apart = !has_blocks(s) && i / s->size != j / s->size;
            blocks[(i - shift) * q + k] = is_apart ? NAN : value_of(s, i, j);
        }
    return blocks;
}

arn_wz_arrays arrays_of(const sample *s)
{
    const int n = s->order;
    arn_wz_arrays arrays = {sizeof arrays, s->method, n, .semibandwidth = s->size,
                            .block_size = s->size};
    if (s->method == ARN_WZ_DENSE || s->method == ARN_WZ_BANDED) {
        const int pitch = s->method == ARN_WZ_DENSE ? n : 2 * s->size + 1;
        double *values = ARN_NEW(&arena, double, (size_t)n *pitch);
        for (int i = 0; i < n; i++)
            for (int k = 0; k < pitch; k++)
                values[i * pitch + k] =
                    value_of(s, i, s->method == ARN_WZ_DENSE ? k : i - s->size + k);
        arrays.values = values;
        return arrays;
    }
    if (s->method == ARN_WZ_TRIDIAGONAL) {
        arrays.order = s->size;
        arrays.systems = n / s->size;
    }
    arrays.lower = copy_blocks(s, -1);
    arrays.diagonal = copy_blocks(s, 0);
    arrays.upper = copy_blocks(s, 1);
    return arrays;
}

static void destroy_matrix(void *handle)
{
    arn_matrix_destroy(*(arn_matrix **)handle);
}

/* The whole band is stored, zeros too. */
arn_matrix *matrix_of(const sample *s)
{
    const size_t most = s->order * (2L * s->reach + 1);
    int *rows = ARN_NEW(&arena, int, most), *columns = ARN_NEW(&arena, int, most), count = 0;
    double *values = ARN_NEW(&arena, double, most);
    for (int i = 0; i < s->order; i++)
        ROW_COLUMNS (s, i, j) {
            rows[count] = i;
            columns[count] = j;
            values[count++] = *entry_of(s, i, j);
        }
    const arn_matrix_arrays arrays = {sizeof arrays, ARN_FORMAT_COO,    s->order,       1, count,
                                      .row = rows,   .column = columns, .value = values};
    arn_matrix **matrix = ARN_NEW(&arena, arn_matrix *, 1);
    assert_ok(context, arn_matrix_create(context, &arrays, matrix));
    arn_arena_guard(matrix, 0, destroy_matrix);
    return *matrix;
}

arn_wz_options options_with(int threads, int partitions)
{
    return (arn_wz_options){sizeof(arn_wz_options), threads, partitions, true, .device = device};
}

static void destroy_factors(void *handle)
{
    arn_wz_destroy(*(arn_wz **)handle);
}

arn_wz *factor_sample(const sample *s, arn_wz_options options)
{
    const arn_matrix *matrix = s->method == ARN_WZ_INCOMPLETE ? matrix_of(s) : NULL;
    const arn_wz_arrays arrays = matrix ? ARN_WZ_ARRAYS_INIT : arrays_of(s);
    arn_wz **factors = ARN_NEW(&arena, arn_wz *, 1);
    assert_ok(context, matrix ? arn_wz_factor_matrix(context, matrix, s->method, &options, factors)
                              : arn_wz_factor(context, &arrays, &options, factors));
    arn_arena_guard(factors, 0, destroy_factors);
    return *factors;
}

arn_wz_info info_of(const arn_wz *factors)
{
    arn_wz_info info = ARN_WZ_INFO_INIT;
    arn_wz_describe(factors, &info);
    return info;
}

double *random_numbers(size_t count)
{
    double *numbers = ARN_NEW(&arena, double, count);
    uint64_t seed = count;
    for (size_t k = 0; k < count; k++)
        numbers[k] = next_random(&seed);
    return numbers;
}

static long double row_product(const sample *s, int i, const double *x)
{
    long double sum = 0;
    ROW_COLUMNS (s, i, j)
        sum += (long double)*entry_of(s, i, j) * x[j];
    return sum;
}

double *product_with(const sample *s, int columns, const double *x)
{
    double *b = ARN_NEW(&arena, double, (size_t)s->order *columns);
    for (size_t first = 0; first < (size_t)s->order * columns; first += s->order)
        for (int i = 0; i < s->order; i++)
            b[first + i] = (double)row_product(s, i, x + first);
    return b;
}

double backward_error(const sample *s, const double *b, const double *x)
{
    long double residual = 0, matrix = 0, largest_x = 0, largest_b = 0;
    for (int i = 0; i < s->order; i++) {
        if (!isfinite(x[i]))
            return NAN;
        residual = fmaxl(residual, fabsl(b[i] - row_product(s, i, x)));
        matrix = fmaxl(matrix, 2 * fabs(*entry_of(s, i, i)) - margin_of(s, i));
        largest_x = fmaxl(largest_x, fabs(x[i]));
        largest_b = fmaxl(largest_b, fabs(b[i]));
    }
    return residual == 0 ? 0 : (double)(residual / (matrix * largest_x + largest_b));
}

void assert_backward_stable(const sample *s, int columns, const double *b, const double *x)
{
    const int in_row = has_blocks(s) ? 3 * s->size : 2 * s->reach + 1;
    const double bound = (32 + (in_row < s->order ? in_row : s->order)) * U;
    for (size_t first = 0; first < (size_t)s->order * columns; first += s->order) {
        const double error = backward_error(s, b + first, x + first);
        if (!(error <= bound))
            fail_msg("%s, order %d, size %d: a backward error of %g u",
                     arn_wz_method_name(s->method), s->order, s->size, error / U);
    }
}
