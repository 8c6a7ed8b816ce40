#include "wave/case/wavelet.h"

#include "io/line_reader.h"
#include "io/number_text.h"
#include "io/segy.h"
#include "wave/propagation/sinc.h"

#include <complex.h>
#include <ctype.h>
#include <math.h>
#include <string.h>

static const double FAINT = 1.0 / 30;
static const double FREQUENCY_RATIO = 1.01; /* from one to the next, in a look at the spectrum */

/* ---- Files ---- */

typedef struct table {
    arn_line_reader lines;
    int columns, count;
    struct {
        double cells[2];
        int line;
    } * rows;
} table;

/* A comma parts two cells, unless something else does. */
static const char *separators_of(const char *text, int columns)
{
    if (columns == 1 || strpbrk(text, ";\t"))
        return ";\t \"";
    const char *comma = strchr(text, ',');
    return comma && strchr(comma + 1, ',') && strchr(text, ' ') && !strchr(text, '.') ? " \""
                                                                                      : ", \"";
}

static bool starts_like_number(const char *text)
{
    text += strspn(text, " \t\"+-.");
    return isdigit((unsigned char)*text);
}

/* A title has letters, and seldom ends with a digit. */
static bool may_be_data(const char *text)
{
    bool has_letter = false, ends_with_digit = false;
    for (; *text; text++) {
        has_letter |= isalpha((unsigned char)*text) != 0;
        ends_with_digit =
            strchr(" \t,;\"", *text) ? ends_with_digit : isdigit((unsigned char)*text) != 0;
    }
    return ends_with_digit || !has_letter;
}

/* Lines of words may stand above the numbers. */
static arn_status read_row(table *in, char *text)
{
    text[strcspn(text, "#")] = '\0';
    if (!text[strspn(text, " \t,;\"")])
        return ARN_OK;
    if (in->count == 0 && !starts_like_number(text)) {
        if (may_be_data(text))
            arn_log(in->lines.arena.context, ARN_LOG_WARNING,
                    "%s:%ld: '%.40s' is taken for a title", in->lines.path, (long)in->lines.number,
                    text);
        return ARN_OK;
    }
    in->rows = arn_arena_grow(&in->lines.arena, in->rows, in->count + 1, sizeof *in->rows);
    ARN_TRY(arn_arena_status(&in->lines.arena));
    const char *separators = separators_of(text, in->columns);
    int found = 0;
    for (char *rest, *cell = strtok_r(text, separators, &rest); cell;
         cell = strtok_r(NULL, separators, &rest), found++) {
        double value;
        if (!arn_parse_number(cell, strchr(cell, ',') ? ',' : '.', &value))
            return ARN_FAIL_AT(&in->lines, in->lines.number, "'%.40s' is not a number", cell);
        if (found < in->columns)
            in->rows[in->count].cells[found] = value;
    }
    if (found != in->columns)
        return ARN_FAIL_AT(&in->lines, in->lines.number, "there are %d numbers; expected %s", found,
                           in->columns == 1
                               ? "a value alone, since the case gives an interval"
                               : "a time in seconds and a value, or an interval in the case");
    in->rows[in->count++].line = in->lines.number;
    return ARN_OK;
}

/* Times may be rounded, but not by a tenth of their interval. */
static arn_status take_times(table *in, arn_wavelet *wavelet)
{
    wavelet->start = in->rows[0].cells[0];
    wavelet->interval = (in->rows[in->count - 1].cells[0] - wavelet->start) / (in->count - 1);
    for (int n = 1; n < in->count; n++) {
        const double time = in->rows[n].cells[0], expected = wavelet->start + n * wavelet->interval;
        if (!(fabs(time - expected) < 0.1 * wavelet->interval))
            return ARN_FAIL_AT(
                &in->lines, in->rows[n].line,
                "the time is %g; expected times that rise evenly, which would make it %g", time,
                expected);
    }
    return ARN_OK;
}

static arn_status read_table(arn_arena *arena, table *in, arn_wavelet *wavelet)
{
    ARN_TRY(arn_lines_open(&in->lines, arena->context, wavelet->path));
    for (char *text;;) {
        ARN_TRY(arn_lines_next(&in->lines, &text));
        if (!text)
            break;
        ARN_TRY(read_row(in, text));
    }
    if (in->count < 2)
        return ARN_FAIL(arena->context, ARN_BAD_INPUT,
                        "%s: there are %d samples; expected a wavelet of 2 or more", wavelet->path,
                        in->count);
    wavelet->count = in->count;
    wavelet->samples = ARN_NEW(arena, double, in->count);
    ARN_TRY(arn_arena_status(arena));
    for (int n = 0; n < in->count; n++)
        wavelet->samples[n] = in->rows[n].cells[in->columns - 1];
    return in->columns == 2 ? take_times(in, wavelet) : ARN_OK;
}

static arn_status read_trace(arn_arena *arena, arn_segy *file, arn_wavelet *wavelet)
{
    ARN_TRY(arn_segy_open(file, arena->context, wavelet->path));
    wavelet->interval = wavelet->interval > 0 ? wavelet->interval : 1e-6 * file->interval;
    if (file->traces != 1 || wavelet->interval == 0)
        return ARN_FAIL(arena->context, ARN_BAD_INPUT,
                        "%s: there are %d traces, with samples %d microseconds apart; expected a "
                        "wavelet of one trace, with its interval",
                        wavelet->path, file->traces, file->interval);
    wavelet->count = file->samples;
    wavelet->samples = ARN_NEW(arena, double, wavelet->count);
    float *values = ARN_NEW(arena, float, wavelet->count);
    ARN_TRY(arn_arena_status(arena));
    ARN_TRY(arn_segy_read(file, 0, values));
    for (int n = 0; n < wavelet->count; n++)
        wavelet->samples[n] = values[n];
    return ARN_OK;
}

/* ---- The spectrum ---- */

static double spectrum_at(const arn_wavelet *wavelet, double frequency)
{
    if (wavelet->ricker > 0)
        return pow(frequency / wavelet->ricker, 2) * exp(-pow(frequency / wavelet->ricker, 2));
    const double complex turn = cexp(2 * M_PI * I * frequency * wavelet->interval);
    double complex sum = 0;
    for (int n = 0; n < wavelet->count; n++)
        sum = sum * turn + wavelet->samples[n];
    return cabs(sum);
}

/* Returns false if there is none. One that peaks at zero counts as peaking a tenth of the
 * way up. */
static bool describe_spectrum(arn_wavelet *wavelet)
{
    const double top = wavelet->ricker > 0 ? 5 * wavelet->ricker : 0.5 / wavelet->interval;
    const int count =
        (int)(log(wavelet->ricker > 0 ? 50 : 2.0 * wavelet->count) / log(FREQUENCY_RATIO));
    double largest = 0, energy = 0, moment = 0;
    for (int k = count; k >= 0; k--) {
        const double frequency = top / pow(FREQUENCY_RATIO, k);
        const double size = spectrum_at(wavelet, frequency);
        wavelet->peak = size > largest ? frequency : wavelet->peak;
        largest = fmax(largest, size);
        wavelet->highest = size >= FAINT * largest ? frequency : wavelet->highest;
        energy += frequency * size * size;
        moment += frequency * size * size * pow(2 * M_PI * frequency, 6);
    }
    wavelet->peak = fmax(wavelet->peak, wavelet->highest / 10);
    wavelet->cubed = sqrt(moment / energy);
    return isfinite(wavelet->cubed);
}

arn_status arn_wavelet_load(arn_arena *arena, arn_wavelet *wavelet)
{
    if (wavelet->path) {
        table text = {.columns = wavelet->interval > 0 ? 1 : 2};
        arn_segy file = {0};
        const arn_status status = arn_is_segy_name(wavelet->path)
                                      ? read_trace(arena, &file, wavelet)
                                      : read_table(arena, &text, wavelet);
        arn_lines_close(&text.lines);
        arn_segy_close(&file);
        ARN_TRY(status);
    }
    if (!describe_spectrum(wavelet))
        return ARN_FAIL(arena->context, ARN_BAD_INPUT,
                        "%s: the wavelet is zero throughout, or not finite", wavelet->path);
    return ARN_OK;
}

/* ---- Values ---- */

double arn_wavelet_at(const arn_wavelet *wavelet, double time, double step)
{
    if (wavelet->ricker > 0) {
        const double a = pow(M_PI * wavelet->ricker * (time - wavelet->delay), 2);
        return wavelet->amplitude * (1 - 2 * a) * exp(-a);
    }
    const double place = (time - wavelet->delay - wavelet->start) / wavelet->interval;
    const double stretch = fmax(1, step / wavelet->interval), reach = ARN_SINC_IN_TIME * stretch;
    const int end = (int)fmax(0, fmin(place + reach + 1, wavelet->count));
    double sum = 0;
    for (int n = (int)fmin(fmax(place - reach, 0), end); n < end; n++)
        sum += wavelet->samples[n] * arn_sinc((n - place) / stretch, ARN_SINC_IN_TIME);
    return wavelet->amplitude * sum / stretch;
}

double arn_wavelet_cut_off(const arn_wavelet *wavelet)
{
    if (wavelet->ricker > 0) /* its side lobes lie 0.39 periods from its peak */
        return fabs(arn_wavelet_at(wavelet, fmin(0, wavelet->delay - 0.39 / wavelet->ricker), 0) /
                    wavelet->amplitude);
    double peak = 0, early = 0;
    for (int n = 0; n < wavelet->count; n++) {
        peak = fmax(peak, fabs(wavelet->samples[n]));
        if (wavelet->delay + wavelet->start + n * wavelet->interval <= 0)
            early = peak;
    }
    return early / peak;
}
