/* Reading text however it was saved. */

#include "base/orr-error.h"
#include "base/orr-text-reader.h"
#include "base/orr-text.h"
#include "orr-test.h"

#include <gio/gio.h>
#include <glib/gstdio.h>

/* Lines of many lengths, with characters of one to four bytes to fall across block boundaries. */
static GString *
make_text (gsize size)
{
  static const char *const pieces[] = { "a", "b", "word ", "ñ", "€", "😀", "\n" };
  GString *text = g_string_new ("start\n");

  while (text->len < size)
    g_string_append (text, pieces[g_test_rand_int_range (0, G_N_ELEMENTS (pieces))]);
  return text;
}

static GString *
compress (const GString *text)
{
  g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, 1);
  GString *out = g_string_set_size (g_string_new (NULL), text->len + 1000);
  gsize used, written;

  g_assert_cmpint (g_converter_convert (G_CONVERTER (gzip), text->str, text->len, out->str, out->len,
                                        G_CONVERTER_INPUT_AT_END, &used, &written, NULL),
                   ==, G_CONVERTER_FINISHED);
  return g_string_truncate (out, written);
}

static GString *
encode (const char *mark, const GString *text, const char *charset)
{
  g_autofree char *marked = g_strconcat (mark, text->str, NULL);
  gsize size;
  g_autofree char *bytes = g_convert (marked, -1, charset, "UTF-8", NULL, &size, NULL);

  return g_string_new_len (bytes, (gssize) size);
}

static GString *
read_back (const GString *bytes, gboolean is_damaged)
{
  g_autofree char *path = orr_test_write ("text", bytes->str, (gssize) bytes->len);
  g_autoptr (OrrTextReader) reader = orr_text_reader_open (path, NULL);
  g_autofree char *block = g_malloc (ORR_TEXT_BLOCK_CAPACITY);
  GString *text = g_string_new (NULL);
  gssize size;

  while ((size = orr_text_reader_read (reader, block, NULL)) > 0)
    {
      g_assert_true (text->len == 0 || text->str[text->len - 1] == '\n');
      g_assert_cmpint (size, <=, ORR_TEXT_BLOCK_SIZE);
      g_string_append_len (text, block, size);
    }
  g_assert_no_errno (g_unlink (path));
  g_assert_cmpint (size, ==, 0);
  g_assert_cmpint (orr_text_reader_is_damaged (reader), ==, is_damaged);
  return text;
}

static void
assert_reads_as (const GString *bytes, const GString *expected)
{
  g_autoptr (GString) text = read_back (bytes, FALSE);

  g_assert_cmpmem (text->str, text->len, expected->str, expected->len);
}

static void
test_encodings (void)
{
  static const char *const charsets[] = { "UTF-8", "UTF-16LE", "UTF-16BE" };
  g_autoptr (GString) text = make_text (ORR_TEXT_BLOCK_SIZE * 5 / 2);

  for (guint i = 0; i < 2 * G_N_ELEMENTS (charsets); i++)
    {
      g_autoptr (GString) bytes = encode (i % 2 ? "\xef\xbb\xbf" : "", text, charsets[i / 2]);
      g_autoptr (GString) compressed = compress (bytes);

      assert_reads_as (bytes, text);
      assert_reads_as (compressed, text);
    }
}

static void
test_line_ends (void)
{
  g_autoptr (GString) text = make_text (ORR_TEXT_BLOCK_SIZE * 3 / 2);
  g_autoptr (GString) bare_cr = g_string_new (text->str);
  g_autofree char *path = orr_test_write ("dos", "one\r\ntwo\r\n\r\nthree", -1);
  g_autofree char *loaded = orr_text_load (path, NULL);
  g_auto (GStrv) lines = g_strsplit (loaded, "\n", -1);

  g_strdelimit (bare_cr->str, "\n", '\r');
  assert_reads_as (bare_cr, text);
  g_assert_cmpuint (g_strv_length (lines), ==, 4);
  g_assert_cmpstr (g_strchomp (lines[1]), ==, "two");
}

static void
test_block_boundaries (void)
{
  g_autoptr (GString) text = make_text (ORR_TEXT_BLOCK_SIZE + 20);

  for (gsize size = ORR_TEXT_BLOCK_SIZE + 12; size > ORR_TEXT_BLOCK_SIZE - 12; size--)
    assert_reads_as (g_string_truncate (text, size), text);
  for (gsize size = 6; size-- > 0;)
    assert_reads_as (g_string_truncate (text, size), text);
}

static void
test_long_lines (void)
{
  static const gsize lengths[] = { ORR_TEXT_BLOCK_SIZE - 1, ORR_TEXT_BLOCK_SIZE, ORR_TEXT_BLOCK_SIZE + 1,
                                   2 * ORR_TEXT_BLOCK_SIZE - 1, 3 * ORR_TEXT_BLOCK_SIZE + 7 };

  for (guint i = 0; i < G_N_ELEMENTS (lengths); i++)
    {
      g_autofree char *line = g_strnfill (lengths[i], 'x');
      g_autoptr (GString) bytes = g_string_new (NULL);
      g_autoptr (GString) read = NULL;

      g_string_printf (bytes, "before\n%s\nafter\n", line);
      read = read_back (bytes, FALSE);
      g_assert_true (g_str_has_prefix (read->str, "before\nx"));
      g_assert_cmpuint (strspn (read->str + 7, "x"), >, ORR_TEXT_BLOCK_SIZE - 16);
      g_assert_cmpstr (read->str + 7 + strspn (read->str + 7, "x"), ==, "\nafter\n");
    }
}

static void
test_joined_gzip (void)
{
  g_autoptr (GString) text = make_text (100000);
  g_autoptr (GString) member = compress (text);
  g_autoptr (GString) twice = g_string_append (g_string_new (text->str), text->str);

  assert_reads_as (g_string_append_len (member, member->str, (gssize) member->len), twice);
}

static void
test_cut_gzip (void)
{
  g_autoptr (GString) text = make_text (2 * ORR_TEXT_BLOCK_SIZE);
  g_autoptr (GString) bytes = compress (text);

  for (guint tenths = 9; tenths > 0; tenths--)
    {
      g_autoptr (GString) cut = g_string_new_len (bytes->str, (gssize) (bytes->len * tenths / 10));
      g_autoptr (GString) read = read_back (cut, TRUE);

      g_assert_cmpuint (read->len, >, text->len * (tenths - 1) / 10);
      g_assert_cmpmem (read->str, read->len, text->str, read->len);
    }
}

static void
test_cut_utf16 (void)
{
  g_autoptr (GString) bytes = g_string_new_len ("\xff\xfeo\0k\0\n\0!", 9);
  g_autoptr (GString) read = read_back (bytes, TRUE);

  g_assert_cmpstr (read->str, ==, "ok\n");
}

static void
test_legacy_bytes (void)
{
  g_autofree char *path = orr_test_write ("latin",
                                          "se\xf1"
                                          "al \x80 ñ\0z\x1a",
                                          13);
  g_autofree char *text = orr_text_load (path, NULL);
  g_autofree char *excerpt = orr_text_dup_excerpt (orr_span ("  ñan\ndú y más"), 6);
  g_autoptr (GString) json = g_string_new (NULL);

  g_assert_cmpstr (text, ==, "señal € ñ z ");
  g_assert_cmpstr (excerpt, ==, "ñan dú…");
  orr_text_append_json (json, "a\"b\\\n");
  g_assert_cmpstr (json->str, ==, "\"a\\\"b\\\\\\u000a\"");
}

static void
test_not_files (void)
{
  g_autofree char *missing = orr_test_path ("missing");
  const char *paths[] = { missing, g_get_home_dir () };

  for (guint i = 0; i < G_N_ELEMENTS (paths); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (orr_text_load (paths[i], &error));
      g_assert_error (error, ORR_ERROR, ORR_ERROR_READ);
      g_assert_true (g_str_has_prefix (error->message, paths[i]));
    }
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/text/encodings", test_encodings);
  g_test_add_func ("/text/line-ends", test_line_ends);
  g_test_add_func ("/text/block-boundaries", test_block_boundaries);
  g_test_add_func ("/text/long-lines", test_long_lines);
  g_test_add_func ("/text/joined-gzip", test_joined_gzip);
  g_test_add_func ("/text/cut-gzip", test_cut_gzip);
  g_test_add_func ("/text/cut-utf16", test_cut_utf16);
  g_test_add_func ("/text/legacy-bytes", test_legacy_bytes);
  g_test_add_func ("/text/not-files", test_not_files);
  return g_test_run ();
}
