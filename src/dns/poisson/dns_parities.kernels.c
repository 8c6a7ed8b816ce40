#define ARN_SCALAR_LANES
#include "dns/poisson/planes.kernels.h"

#include "backend/kernel.h"

KERNEL(dns_parities)
{
    const double scale = 1 / sqrt((double)parities);
    ROW_ITEMS (item, count) {
        const long node = item / mode_room, first = item + node * mode_room * (parities - 1);
        double parts[4];
        UNROLLED for (int k = 0; k < 4; k++) parts[k] =
            k < parities ? (weighs ? to : from)[first + k * mode_room] : 0;
        const double even = parts[0] + parts[1], odd = parts[0] - parts[1];
        const double even_image = parts[2] + parts[3], odd_image = parts[2] - parts[3];
        const double results[4] = {even + even_image, odd + odd_image, even - even_image,
                                   odd - odd_image};
        UNROLLED for (int k = 0; k < 4; k++) if (k < parities) to[first + k * mode_room] =
            (weighs ? scale * areas[node] : scale) * results[k];
    }
}
