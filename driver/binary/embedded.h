/* What lies among a file's data: GPU code that it loads by itself, and the strings of NVIDIA's libraries. */
#pragma once

#include "binary/binary.h"

void embedded_read(struct extent data, unpacker *unpack, struct object *object);
