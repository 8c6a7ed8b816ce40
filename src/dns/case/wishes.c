/* What a case wants written. */
#include "dns/case/case.h"

#include <float.h>
#include <math.h>

enum {
    USUAL_SAMPLE_STEPS = 25
};

#define TAKE(section, key) arn_settings_take(&posed->settings, section, key)

/* A key that is true, false, or a section of its own. Returns whether it is on. */
static bool read_section(arn_dns_case *posed, const char *key, bool is_on, arn_yaml **section)
{
    arn_settings *settings = &posed->settings;
    arn_yaml *node = TAKE(settings->root, key);
    *section = node && node->kind == ARN_YAML_MAP ? node : &settings->absent;
    if (*section == node)
        return true;
    arn_setting_switch(settings, node, &is_on);
    return is_on;
}

static void read_probes(arn_dns_case *posed)
{
    arn_dns_wishes *wishes = &posed->wishes;
    arn_yaml *list = TAKE(posed->settings.root, "probes");
    const bool is_one_point = list && list->first && list->first->kind == ARN_YAML_TEXT;
    for (const arn_yaml *item = is_one_point ? list : arn_settings_first(list); item;
         item = arn_settings_next(list, item)) {
        double(*probes)[3] = arn_arena_grow(posed->settings.arena, wishes->probes,
                                            wishes->probe_count + 1, sizeof *probes);
        if (!probes)
            return;
        wishes->probes = probes;
        arn_dns_read_point(posed, item, probes[wishes->probe_count++]);
    }
}

static bool is_homogeneous(const arn_dns_problem *problem, int axis)
{
    bool is_so = problem->axes[axis].is_periodic;
    for (int n = 0; n < problem->obstacle_count; n++)
        is_so &= arn_dns_is_extruded(problem, &problem->obstacles[n], axis);
    return is_so;
}

static void read_statistics(arn_dns_case *posed)
{
    arn_dns_wishes *wishes = &posed->wishes;
    arn_yaml *section;
    wishes->has_statistics = read_section(posed, "statistics", false, &section);
    arn_dns_read_number(&posed->settings, TAKE(section, "from"), 0, INFINITY,
                        &wishes->statistics_from);
    arn_yaml *list = TAKE(section, "along");
    FOR_AXES (axis)
        wishes->averaged |= (unsigned)(list ? posed->problem.axes[axis].count == 1
                                            : is_homogeneous(&posed->problem, axis))
                            << axis;
    int axis = 0;
    for (const arn_yaml *item = arn_settings_first(list); item;
         item = arn_settings_next(list, item))
        if (arn_setting_choice(&posed->settings, item, "x y z", &axis))
            wishes->averaged |= 1U << axis;
}

static void read_spectra(arn_dns_case *posed)
{
    arn_dns_wishes *wishes = &posed->wishes;
    arn_yaml *section;
    wishes->has_spectra = read_section(posed, "spectra", false, &section);
    wishes->spectra_cells = arn_dns_all_cells(&posed->problem);
    if (section->kind == ARN_YAML_MAP)
        arn_dns_read_cells(posed, section, false, &wishes->spectra_cells);
    if (!wishes->has_spectra || !arn_dns_has_mesh(posed))
        return;
    int axes = 0;
    FOR_AXES (axis) {
        const arn_dns_axis *along = &posed->problem.axes[axis];
        axes += along->count > 1 && arn_dns_has_fourier(along);
        if (arn_dns_has_fourier(along) &&
            arn_box_length(&wishes->spectra_cells, axis) != along->count)
            arn_settings_refuse(&posed->settings, section,
                                "from and to must span all of %c, which is transformed",
                                "xyz"[axis]);
    }
    if (axes == 0)
        arn_settings_refuse(&posed->settings, arn_yaml_find(posed->settings.root, "spectra"),
                            "spectra need an axis that is periodic and uniform");
}

static void add_slice(arn_dns_case *posed, int axis, double place)
{
    arn_dns_wishes *wishes = &posed->wishes;
    const arn_dns_axis *along = &posed->problem.axes[axis];
    arn_dns_slice *slices = arn_arena_grow(posed->settings.arena, wishes->slices,
                                           wishes->slice_count + 1, sizeof *slices);
    if (!slices)
        return;
    const int face = arn_dns_nearest_face(along, place);
    slices[wishes->slice_count++] = (arn_dns_slice){
        axis, arn_clamped(face - (place < along->faces[face]), 0, along->count - 1)};
    wishes->slices = slices;
}

static void read_slices(arn_dns_case *posed)
{
    arn_settings *settings = &posed->settings;
    const arn_dns_axis *axes = posed->problem.axes;
    arn_yaml *list = TAKE(settings->root, "slices");
    if (!list && arn_dns_has_mesh(posed))
        add_slice(posed, ARN_Z, axes[ARN_Z].faces[0] + arn_dns_length(&axes[ARN_Z]) / 2);
    for (arn_yaml *item = arn_settings_first(list); item; item = arn_settings_next(list, item)) {
        if (item->kind != ARN_YAML_MAP)
            arn_settings_refuse(settings, item, "expected a slice like {z: 0.5}, or [] for none");
        FOR_AXES (axis) {
            const arn_yaml *node = TAKE(item, ((char[]){"xyz"[axis], '\0'}));
            const double *faces = axes[axis].faces;
            double place;
            if (faces &&
                arn_dns_read_number(settings, node, faces[0], faces[axes[axis].count], &place))
                add_slice(posed, axis, place);
        }
    }
}

void arn_dns_read_wishes(arn_dns_case *posed)
{
    arn_dns_wishes *wishes = &posed->wishes;
    wishes->sample_steps = USUAL_SAMPLE_STEPS;
    arn_setting_whole(&posed->settings, TAKE(posed->settings.root, "sample_every"), 1, 1000000000,
                      &wishes->sample_steps);
    read_probes(posed);
    read_statistics(posed);
    read_spectra(posed);
    arn_yaml *section;
    wishes->has_fields = read_section(posed, "fields", true, &section);
    const double least = isfinite(posed->timing.duration) ? posed->timing.duration / 9999 : 0;
    arn_dns_read_number(&posed->settings, TAKE(section, "every"), fmax(least, DBL_MIN), INFINITY,
                        &wishes->field_interval);
    read_slices(posed);
}
