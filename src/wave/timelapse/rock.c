/* The models are as in Mavko, Mukerji and Dvorkin, The Rock Physics Handbook. */
#include "wave/timelapse/rock.h"

#include <math.h>

static const double ATMOSPHERE = 101325;
static const double GAS_CONSTANT_OF_AIR = 287.05; /* J / (kg K) */
static const double HEAT_RATIO = 1.3;             /* of methane */

double arn_effective_stress(const arn_rock *rock, const arn_rock_state *state)
{
    return rock->overburden * state->depth - state->pressure;
}

/* Hertz and Mindlin's pack of spheres, at the critical porosity. */
static arn_material pack_of(const arn_rock *rock, double stress)
{
    const double k = rock->mineral.bulk, g = rock->mineral.shear;
    const double poisson = (3 * k - 2 * g) / (2 * (3 * k + g));
    const double stiffness =
        rock->contacts * (1 - rock->critical_porosity) * g / (M_PI * (1 - poisson));
    const double bulk = cbrt(stiffness * stiffness * stress / 18);
    return (arn_material){bulk, 3 * (5 - 4 * poisson) / (5 * (2 - poisson)) * bulk, 0};
}

static double lower_bound(double share, double soft, double stiff, double shift)
{
    return 1 / (share / (soft + shift) + (1 - share) / (stiff + shift)) - shift;
}

/* Dvorkin and Nur's soft sand: Hashin and Shtrikman's lower bound between pack and mineral. */
static arn_material frame_of(const arn_rock *rock, const arn_rock_state *state)
{
    const arn_material pack = pack_of(rock, fmax(arn_effective_stress(rock, state), ATMOSPHERE));
    const double share = fmin(state->porosity / rock->critical_porosity, 1);
    const double shift =
        pack.shear / 6 * (9 * pack.bulk + 8 * pack.shear) / (pack.bulk + 2 * pack.shear);
    return (arn_material){lower_bound(share, pack.bulk, rock->mineral.bulk, 4 * pack.shear / 3),
                          lower_bound(share, pack.shear, rock->mineral.shear, shift),
                          (1 - state->porosity) * rock->mineral.density};
}

/* Wood's mixture, with an ideal gas. */
static arn_material fluid_of(const arn_rock *rock, const arn_rock_state *state)
{
    const double pressure = fmax(state->pressure, ATMOSPHERE), oil = 1 - state->water - state->gas;
    const double gas_density =
        rock->gas_gravity * pressure / (GAS_CONSTANT_OF_AIR * rock->temperature);
    return (arn_material){
        1 / (state->water / rock->water.bulk + oil / rock->oil.bulk +
             state->gas / (HEAT_RATIO * pressure)),
        0, state->water * rock->water.density + oil * rock->oil.density + state->gas * gas_density};
}

/* Gassmann: K = K_dry + b^2 / (phi / K_fluid + (b - phi) / K_mineral), with b = 1 - K_dry /
 * K_mineral. */
double arn_rock_velocity(const arn_rock *rock, const arn_rock_state *state)
{
    const arn_material frame = frame_of(rock, state), fluid = fluid_of(rock, state);
    const double porosity = state->porosity, biot = 1 - frame.bulk / rock->mineral.bulk;
    const double storage = porosity / fluid.bulk + (biot - porosity) / rock->mineral.bulk;
    const double bulk = frame.bulk + (porosity > 0 ? biot * biot / storage : 0);
    return sqrt((bulk + 4 * frame.shear / 3) / (frame.density + porosity * fluid.density));
}
