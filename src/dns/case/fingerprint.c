/* Hashes of the keys that a checkpoint depends on. A key that changes the flow is listed here. */
#include "core/hash.h"
#include "dns/case/case.h"

static uint64_t hash_keys(uint64_t hash, const arn_yaml *node)
{
    uint64_t of_items = 0;
    for (const arn_yaml *item = node->first; item; item = item->next)
        of_items = item->key ? of_items + hash_keys(0, item) : hash_keys(of_items, item);
    hash = node->key ? arn_hash(hash, node->key, strlen(node->key)) : hash;
    return arn_hash(arn_hash(hash, node->text, node->text ? strlen(node->text) : 0), &of_items,
                    sizeof of_items);
}

/* Of the text of some keys, in whatever order. */
static uint64_t hash_of(const arn_dns_case *posed, int count, const char *const *keys)
{
    uint64_t hash = 0;
    for (int k = 0; k < count; k++) {
        const arn_yaml *node = arn_yaml_find(posed->settings.root, keys[k]);
        hash = node ? hash_keys(hash, node) : hash;
    }
    return hash;
}

uint64_t arn_dns_fingerprint(const arn_dns_case *posed)
{
    static const char *const KEYS[] = {
        "mesh", "sides", "obstacles", "viscosity",     "reynolds",          "rayleigh", "prandtl",
        "heat", "force", "flow_rate", "bulk_velocity", "pressure_gradient", "initial",  "probes"};
    return arn_hash(hash_of(posed, ARN_COUNT_OF(KEYS), KEYS), &posed->problem.order, sizeof(int));
}

uint64_t arn_dns_statistics_fingerprint(const arn_dns_case *posed)
{
    return hash_of(posed, 2, (const char *[]){"statistics", "spectra"});
}
