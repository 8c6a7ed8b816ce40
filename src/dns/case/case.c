#include "dns/case/case.h"

#include "io/number_text.h"

#include <float.h>
#include <math.h>

static const double USUAL_STEADY = 1e-4, USUAL_TOLERANCE = 1e-8;
static const double SAFETIES[] = {[ARN_DNS_RUNGE_KUTTA] = 0.9, [ARN_DNS_ONE_LEG] = 0.8};

#define TAKE(section, key) arn_settings_take(settings, section, key)

/* It is true, false or a tolerance. */
static void read_steady(arn_dns_case *posed, const arn_yaml *node)
{
    arn_settings *settings = &posed->settings;
    double number;
    bool is_on = false;
    if (node && arn_parse_number(node->text, '.', &number))
        arn_setting_number(settings, node, DBL_MIN, INFINITY, &posed->timing.steady);
    else if (arn_setting_switch(settings, node, &is_on) && is_on)
        posed->timing.steady = USUAL_STEADY;
    if (posed->timing.steady > 0 && posed->problem.viscosity == 0 && settings->fault_count == 0)
        arn_settings_refuse(settings, node, "a flow without viscosity never becomes steady");
}

static void read_time(arn_dns_case *posed)
{
    arn_settings *settings = &posed->settings;
    arn_dns_timing *timing = &posed->timing;
    arn_settings_require(settings, settings->root, "time");
    arn_yaml *time = arn_settings_section(settings, settings->root, "time");
    const int faults = settings->fault_count;
    int scheme = ARN_DNS_RUNGE_KUTTA;
    arn_setting_choice(settings, TAKE(time, "scheme"), ARN_DNS_SCHEME_NAMES, &scheme);
    posed->numerics.scheme = scheme;
    *timing = (arn_dns_timing){.duration = INFINITY, .safety = SAFETIES[scheme]};
    arn_dns_read_number(settings, TAKE(time, "duration"), DBL_MIN, INFINITY, &timing->duration);
    arn_setting_whole(settings, TAKE(time, "steps"), 1, 2000000000, &timing->steps);
    arn_dns_read_number(settings, TAKE(time, "step"), DBL_MIN, INFINITY, &timing->step);
    arn_setting_number(settings, TAKE(time, "safety"), DBL_MIN, 10, &timing->safety);
    read_steady(posed, TAKE(time, "steady"));
    if (time->first && settings->fault_count == faults && isinf(timing->duration) &&
        timing->steps == 0 && timing->steady == 0)
        arn_settings_refuse(settings, time, "time has no end; expected duration, steps or steady");
}

static void read_solver(arn_dns_case *posed)
{
    arn_settings *settings = &posed->settings;
    arn_dns_poisson_options *options = &posed->numerics.poisson;
    arn_settings_unfold(settings, settings->root, "poisson", "method");
    arn_yaml *section = arn_settings_section(settings, settings->root, "poisson");
    const arn_yaml *node = TAKE(section, "method");
    int method = ARN_DNS_AUTO;
    arn_setting_choice(settings, node, ARN_DNS_METHOD_NAMES, &method);
    options->method = method;
    if (method != ARN_DNS_AUTO && settings->fault_count == 0 && !settings->arena->failed &&
        options->method < arn_dns_simplest_method(&posed->problem))
        arn_settings_refuse(
            settings, node, "%s",
            method == ARN_DNS_SEPARABLE
                ? "the separable method takes no obstacles"
                : "the method of planes needs all obstacles to run through the box along one axis");
    posed->direct_node = TAKE(section, "direct");
    arn_setting_whole(settings, posed->direct_node, 1, 1000000, &options->direct);
    bool uses_symmetry = true;
    arn_setting_switch(settings, TAKE(section, "symmetry"), &uses_symmetry);
    options->ignores_symmetry = !uses_symmetry;
    posed->numerics.tolerance = USUAL_TOLERANCE;
    arn_setting_number(settings, TAKE(section, "tolerance"), 1e-14, 1e-2,
                       &posed->numerics.tolerance);
}

static void read_ranks(arn_dns_case *posed)
{
    arn_settings *settings = &posed->settings;
    arn_dns_sharing *sharing = &posed->numerics.sharing;
    arn_yaml *section = arn_settings_section(settings, settings->root, "ranks");
    const arn_yaml *items[3];
    posed->blocks_node = TAKE(section, "blocks");
    if (arn_dns_read_triple(posed, posed->blocks_node, items))
        FOR_AXES (axis) {
            sharing->counts[axis] = 1;
            arn_setting_whole(settings, items[axis], 1, 1000000, &sharing->counts[axis]);
        }
    arn_setting_number(settings, TAKE(section, "device_weight"), 1e-3, 1e3,
                       &sharing->device_weight);
}

arn_status arn_dns_read_case(arn_arena *arena, const char *path, int override_count,
                             const char *const *overrides, arn_dns_case *posed)
{
    *posed = (arn_dns_case){.path = path};
    arn_settings *settings = &posed->settings;
    ARN_TRY(arn_settings_open_case(arena, path, override_count, overrides, settings));
    int is_fourth = 1;
    arn_setting_choice(settings, TAKE(settings->root, "order"), "2 4", &is_fourth);
    posed->problem.order = 2 + 2 * is_fourth;
    arn_dns_read_mesh(posed);
    arn_dns_read_physics(posed);
    arn_dns_read_obstacles(posed);
    read_time(posed);
    read_solver(posed);
    read_ranks(posed);
    arn_dns_read_wishes(posed);
    return arn_settings_finish(settings);
}
