#include "image.h"

#include "mock.h"

#include <elf.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FATBIN_MAGIC 0xBA55ED50U

/* A fatbin is this header and a series of parts, each with a header of its own. */
typedef struct fatbin_header {
    uint32_t magic;
    uint16_t version, header_bytes;
    uint64_t bytes;
} fatbin_header;

typedef struct part_header {
    uint16_t kind, version;
    uint32_t header_bytes;
    uint64_t bytes;
    uint32_t unread[3];
    uint32_t capability;
} part_header;

enum {
    PART_PTX = 1,
    PART_MACHINE_CODE = 2
};

mock_image open_image(const void *fatbin, int capability)
{
    const fatbin_header *header = fatbin;
    REQUIRE(fatbin && (uintptr_t)fatbin % 8 == 0 && header->magic == FATBIN_MAGIC,
            "an image is not an aligned fatbin");
    mock_image image = {NULL, NULL};
    const char *next = (const char *)fatbin + header->header_bytes, *end = next + header->bytes;
    while (next < end) {
        const part_header *part = (const part_header *)next;
        const char *contents = next + part->header_bytes;
        const int needed = (int)part->capability;
        if (part->kind == PART_PTX && needed <= capability)
            image.ptx = contents;
        if (part->kind == PART_MACHINE_CODE && needed <= capability &&
            needed / 10 == capability / 10)
            image.machine_code = contents;
        next = contents + part->bytes;
    }
    REQUIRE(next == end && image.ptx, "an image has no PTX for capability %d", capability);
    REQUIRE(image.machine_code || capability >= 100, "an image has no code for capability %d",
            capability);
    return image;
}

static bool defines(const char *elf, const char *kernel)
{
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)elf;
    REQUIRE(memcmp(elf, ELFMAG, SELFMAG) == 0 && header->e_machine == EM_CUDA,
            "an image's machine code is not for a GPU");
    const Elf64_Shdr *sections = (const Elf64_Shdr *)(elf + header->e_shoff);
    for (const Elf64_Shdr *section = sections; section < sections + header->e_shnum; section++) {
        if (section->sh_type != SHT_SYMTAB)
            continue;
        const Elf64_Sym *symbols = (const Elf64_Sym *)(elf + section->sh_offset);
        const char *names = elf + sections[section->sh_link].sh_offset;
        for (size_t k = 0; k < section->sh_size / sizeof *symbols; k++)
            if (ELF64_ST_TYPE(symbols[k].st_info) == STT_FUNC &&
                strcmp(names + symbols[k].st_name, kernel) == 0)
                return true;
    }
    return false;
}

/* In PTX: .entry name(.param .u32 first, .param .f64 second) */
int read_parameters(mock_image image, const char *kernel, int room, size_t *sizes)
{
    static const char PARAMETER[] = ".param .";
    char heading[128];
    snprintf(heading, sizeof heading, ".entry %s(", kernel);
    const char *text = strstr(image.ptx, heading);
    if (!text || (image.machine_code && !defines(image.machine_code, kernel)))
        return 0;

    const char *end = strchr(text, ')');
    int count = 0;
    while ((text = memmem(text, end - text, PARAMETER, strlen(PARAMETER)))) {
        REQUIRE(count < room, "%s has too many parameters", kernel);
        text += strlen(PARAMETER) + 1;
        sizes[count++] = strtoul(text, NULL, 10) / 8;
    }
    return count;
}
