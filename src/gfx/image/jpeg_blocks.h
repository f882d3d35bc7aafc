// A progressive JPEG sends the whole picture several times over, so libjpeg keeps every block's
// coefficients until the last scan: 36 to 72 MB for 12 megapixels. Most of them are zero, and this
// store keeps only the others.
#pragma once

#include <stdio.h>

#include <jpeglib.h>

// Makes libjpeg use the store. It takes `client_data`, which must be NULL.
void jpeg_blocks_install(j_decompress_ptr jpeg);

// Frees the store. Call it before `jpeg_destroy_decompress`.
void jpeg_blocks_free(j_decompress_ptr jpeg);
