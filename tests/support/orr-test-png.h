#pragma once

#include "orr-test.h"

#include <gio/gio.h>

static inline void
orr_test_append_number (GByteArray *bytes, guint32 number)
{
  guint32 big = GUINT32_TO_BE (number);

  g_byte_array_append (bytes, (const guint8 *) &big, sizeof big);
}

static inline void
orr_test_append_chunk (GByteArray *png, const char *type, const guint8 *data, gsize size)
{
  guint32 crc = G_MAXUINT32;

  orr_test_append_number (png, (guint32) size);
  g_byte_array_append (png, (const guint8 *) type, 4);
  g_byte_array_append (png, data, (guint) size);
  for (gsize i = png->len - size - 4; i < png->len; i++)
    {
      crc ^= png->data[i];
      for (int bit = 0; bit < 8; bit++)
        crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
    }
  orr_test_append_number (png, ~crc);
}

/* @pixels are 0xRRGGBBAA, or with @deep_grey 16-bit levels. NULL gives a header that promises them. */
static inline GByteArray *
orr_test_make_png (guint width, guint height, const guint32 *pixels, gboolean deep_grey)
{
  g_autoptr (GByteArray) header = g_byte_array_new ();
  g_autoptr (GByteArray) rows = g_byte_array_append (g_byte_array_new (), (const guint8 *) "", !pixels);
  g_autoptr (GZlibCompressor) zlib = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_ZLIB, 1);
  g_autofree guint8 *packed = NULL;
  GByteArray *png = g_byte_array_append (g_byte_array_new (), (const guint8 *) "\x89PNG\r\n\x1a\n", 8);
  gsize n_read, size;

  orr_test_append_number (header, width);
  orr_test_append_number (header, height);
  g_byte_array_append (header, (const guint8[]){ deep_grey ? 16 : 8, deep_grey ? 0 : 6, 0, 0, 0 }, 5);
  for (guint i = 0; pixels && i < width * height; i++)
    {
      guint32 big = GUINT32_TO_BE (deep_grey ? pixels[i] << 16 : pixels[i]);

      g_byte_array_append (rows, (const guint8 *) "", i % width == 0);
      g_byte_array_append (rows, (const guint8 *) &big, deep_grey ? 2 : 4);
    }
  packed = g_malloc (2 * rows->len + 64);
  g_converter_convert (G_CONVERTER (zlib), rows->data, rows->len, packed, 2 * rows->len + 64,
                       G_CONVERTER_INPUT_AT_END, &n_read, &size, NULL);
  orr_test_append_chunk (png, "IHDR", header->data, header->len);
  orr_test_append_chunk (png, "IDAT", packed, size);
  orr_test_append_chunk (png, "IEND", packed, 0);
  return png;
}

static inline void
orr_test_write_png (const char *name, guint width, guint height, const guint32 *pixels, gboolean deep_grey)
{
  g_autoptr (GByteArray) png = orr_test_make_png (width, height, pixels, deep_grey);

  g_free (orr_test_write (name, (const char *) png->data, png->len));
}
