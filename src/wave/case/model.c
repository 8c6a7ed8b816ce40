/* The sections `model` and `timelapse` of a case. */
#include "io/date_text.h"
#include "io/number_text.h"
#include "wave/case/case.h"

#include <float.h>
#include <math.h>
#include <strings.h>

static const double LONGEST_AXIS = 1e6; /* nodes */

/* ---- The velocity ---- */

static bool is_meant_as_number(const char *text)
{
    const char *word = text + strspn(text, "+-.");
    return text[strspn(text, "0123456789+-.,eE ")] == '\0' || strcasecmp(word, "nan") == 0 ||
           strcasecmp(word, "inf") == 0;
}

static arn_velocity_layer *add_layer(arn_wave_case *posed)
{
    arn_velocity *velocity = &posed->velocity;
    arn_velocity_layer *layers = arn_arena_grow(posed->settings.arena, velocity->layers,
                                                velocity->layer_count + 1, sizeof *layers);
    if (!layers)
        return NULL;
    velocity->layers = layers;
    return &layers[velocity->layer_count++];
}

static void read_layer(arn_wave_case *posed, arn_yaml *item)
{
    arn_settings *settings = &posed->settings;
    arn_velocity_layer *layer = add_layer(posed);
    if (item->kind != ARN_YAML_MAP)
        arn_settings_refuse(settings, item, "expected a layer like {top: 300, velocity: 2500}");
    if (!layer)
        return;
    const bool is_first = layer == posed->velocity.layers;
    arn_setting_number(settings, arn_settings_require(settings, item, "velocity"), DBL_MIN,
                       INFINITY, &layer->velocity);
    arn_setting_number(settings, arn_settings_take(settings, item, "gradient"), -INFINITY, INFINITY,
                       &layer->gradient);
    const arn_yaml *top = is_first ? arn_settings_take(settings, item, "top")
                                   : arn_settings_require(&posed->settings, item, "top");
    if (arn_setting_number(settings, top, -ARN_FARTHEST, ARN_FARTHEST, &layer->top) && !is_first &&
        layer->top <= layer[-1].top)
        arn_settings_refuse(settings, top, "top is %g; expected it deeper than the last, %g",
                            layer->top, layer[-1].top);
}

static void read_velocity(arn_wave_case *posed, arn_yaml *model)
{
    static const double UNITS[] = {1, 1000, 0.3048};
    arn_settings *settings = &posed->settings;
    arn_velocity *velocity = &posed->velocity;
    arn_yaml *node = arn_settings_require(&posed->settings, model, "velocity");
    posed->velocity_node = node;
    if (node && node->kind == ARN_YAML_LIST) {
        for (arn_yaml *item = node->first; item; item = item->next)
            read_layer(posed, item);
    } else if (node && is_meant_as_number(node->text) && add_layer(posed)) {
        arn_setting_number(settings, node, DBL_MIN, INFINITY, &velocity->layers->velocity);
    } else {
        arn_setting_path(settings, node, &velocity->path);
    }
#define CHOOSE(key, words)                                                                 \
    (arn_setting_choice(settings, arn_settings_take(settings, model, key), words, &choice) \
         ? choice                                                                          \
         : 0)
    int choice = 0;
    velocity->unit = UNITS[CHOOSE("units", "m/s km/s ft/s")];
    velocity->is_big_endian = CHOOSE("byte_order", "little big");
    velocity->x_is_crossline = CHOOSE("x_axis", "inline crossline");
}

/* A gradient must not take a layer's velocity to zero within the grid. */
static void check_layers(arn_wave_case *posed)
{
    const arn_wave_grid *grid = &posed->grid;
    const arn_velocity *velocity = &posed->velocity;
    const double h = grid->spacing[ARN_Z], top = grid->origin[ARN_Z] - h / 2;
    const double bottom = top + grid->shape[ARN_Z] * h;
    for (int n = 0; n < velocity->layer_count; n++) {
        const arn_velocity_layer *layer = &velocity->layers[n];
        const double ends[] = {n > 0 ? layer->top : top,
                               n + 1 < velocity->layer_count ? fmin(layer[1].top, bottom) : bottom};
        const double z = ends[layer->gradient < 0];
        const double slowest = layer->velocity + layer->gradient * (z - layer->top);
        if (ends[0] < ends[1] && slowest <= 0)
            arn_settings_refuse(
                &posed->settings, posed->velocity_node,
                "the velocity of layer %d is %g at a depth of %g; expected it above zero", n + 1,
                slowest, z);
    }
}

/* ---- The grid ---- */

void arn_wave_read_model(arn_wave_case *posed)
{
    arn_settings *settings = &posed->settings;
    arn_settings_require(&posed->settings, settings->root, "model");
    arn_yaml *model = arn_settings_section(settings, settings->root, "model");
    read_velocity(posed, model);

    const bool file_has_shape = posed->velocity.path && arn_is_segy_name(posed->velocity.path);
    const arn_yaml *node = file_has_shape ? arn_settings_take(settings, model, "shape")
                                          : arn_settings_require(&posed->settings, model, "shape");
    posed->shape_node = node ? node : model;
    posed->grid.is_flat = node && node->first && node->first->next && !node->first->next->next;
    double shape[3] = {1, 1, 1};
    if (!arn_wave_read_vector(posed, node, 1, LONGEST_AXIS, shape))
        return;
    FOR_AXES (axis) {
        posed->grid.shape[axis] = (int)shape[axis];
        if (shape[axis] != floor(shape[axis]))
            arn_settings_refuse(settings, node, "shape has %g; expected whole numbers of nodes",
                                shape[axis]);
    }
}

void arn_wave_read_spacing(arn_wave_case *posed)
{
    arn_settings *settings = &posed->settings;
    arn_wave_grid *grid = &posed->grid;
    arn_yaml *model = arn_yaml_find(settings->root, "model");
    if (!model)
        return;
    const arn_yaml *spacing = arn_settings_require(&posed->settings, model, "spacing");
    if (spacing && spacing->kind == ARN_YAML_LIST)
        arn_wave_read_vector(posed, spacing, 1e-6, ARN_FARTHEST, grid->spacing);
    else if (arn_setting_number(settings, spacing, 1e-6, ARN_FARTHEST, grid->spacing))
        grid->spacing[ARN_Y] = grid->spacing[ARN_Z] = grid->spacing[ARN_X];
    if (grid->is_flat)
        grid->spacing[ARN_Y] = grid->spacing[ARN_X];
    arn_wave_read_vector(posed, arn_settings_take(settings, model, "origin"), -ARN_FARTHEST,
                         ARN_FARTHEST, grid->origin);
    if (settings->fault_count == 0)
        check_layers(posed);
}

/* ---- The reservoir ---- */

/* A modulus in gigapascals would pass unnoticed. */
static void read_material(arn_settings *settings, arn_yaml *parent, const char *key,
                          arn_material *material)
{
    arn_yaml *section = arn_settings_section(settings, parent, key);
    arn_setting_number(settings, arn_settings_take(settings, section, "bulk"), 1e6, 1e12,
                       &material->bulk);
    arn_setting_number(settings, arn_settings_take(settings, section, "density"), 100, 2e4,
                       &material->density);
    if (material->shear > 0)
        arn_setting_number(settings, arn_settings_take(settings, section, "shear"), 1e6, 1e12,
                           &material->shear);
}

static void read_rock(arn_settings *settings, arn_yaml *section, arn_rock *rock)
{
    *rock = ARN_USUAL_ROCK;
    read_material(settings, section, "mineral", &rock->mineral);
    read_material(settings, section, "water", &rock->water);
    read_material(settings, section, "oil", &rock->oil);
    const struct {
        const char *key;
        double low, high, *value;
    } numbers[] = {{"critical_porosity", 0.05, 0.9, &rock->critical_porosity},
                   {"contacts", 1, 50, &rock->contacts},
                   {"overburden", 1e3, 1e6, &rock->overburden},
                   {"gas_gravity", 0.05, 3, &rock->gas_gravity},
                   {"temperature", 250, 700, &rock->temperature}};
    for (int k = 0; k < ARN_COUNT_OF(numbers); k++)
        arn_setting_number(settings, arn_settings_take(settings, section, numbers[k].key),
                           numbers[k].low, numbers[k].high, numbers[k].value);
}

/* The year comes first, so that the day and the month cannot be mistaken. */
static void read_date(arn_wave_case *posed, const arn_yaml *node, const char **text)
{
    double days;
    arn_date date;
    if (arn_setting_text(&posed->settings, node, text) && !arn_parse_number(*text, '.', &days) &&
        !(strspn(*text, "0123456789") == 4 && arn_parse_date(*text, ARN_DAY_FIRST, &date)))
        arn_settings_refuse(
            &posed->settings, node,
            "%s is '%.60s'; expected a date like 2021-03-02, or days since the start", node->key,
            *text);
}

void arn_wave_read_timelapse(arn_wave_case *posed)
{
    arn_settings *settings = &posed->settings;
    arn_yaml *section = arn_settings_section(settings, settings->root, "timelapse");
    if (section->kind != ARN_YAML_MAP)
        return;
    arn_timelapse *timelapse = posed->timelapse = ARN_NEW(settings->arena, arn_timelapse, 1);
    if (!timelapse)
        return;
    arn_setting_path(settings, arn_settings_require(settings, section, "run"), &timelapse->run);
    read_date(posed, arn_settings_require(&posed->settings, section, "base"),
              &timelapse->dates[ARN_BASE]);
    read_date(posed, arn_settings_require(&posed->settings, section, "monitor"),
              &timelapse->dates[ARN_MONITOR]);
    arn_setting_numbers(settings, arn_settings_take(settings, section, "shift"), 3, -ARN_FARTHEST,
                        ARN_FARTHEST, timelapse->shift);
    read_rock(settings, section, &timelapse->rock);
}
