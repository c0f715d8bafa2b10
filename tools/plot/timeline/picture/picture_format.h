/* The files that Cairo draws for us. */
#pragma once

typedef enum {
  PICTURE_SVG,
  PICTURE_PNG,
  PICTURE_PDF,
  PICTURE_FORMAT_COUNT,
} PictureFormat;
