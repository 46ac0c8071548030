/* The vectorised searches, against plain loops. */

#include "formats/log/orr-scan.h"
#include "orr-test.h"

#define LENGTH 150

static void
fill (char *text, gsize size, const char *alphabet)
{
  for (gsize i = 0; i < size; i++)
    text[i] = alphabet[g_test_rand_int_range (0, (int) strlen (alphabet) + 1)];
}

static void
test_masks (void)
{
  for (guint round = 0; round < 20000; round++)
    {
      char text[33];
      guint matches = 0;
      guint same = 0;

      fill (text, sizeof text, "/.0\x01\x7f\x80\xaf\xff");
      for (guint i = 0; i < 16; i++)
        {
          matches |= (guint) (text[i] == text[32]) << i;
          same |= (guint) (text[i] == text[16 + i]) << i;
        }
      g_assert_cmphex (orr_scan_match (text, text[32]), ==, matches);
      g_assert_cmphex (orr_scan_match_portable (text, text[32]), ==, matches);
      g_assert_cmphex (orr_scan_compare (text, text + 16), ==, same);
    }
}

static void
test_searches (void)
{
  for (guint round = 0; round < 20000; round++)
    {
      char bytes[LENGTH + 64];
      OrrSpan text = { bytes, bytes + g_test_rand_int_range (1, LENGTH) };
      OrrSpan rest = text;
      OrrLine line = { 0 };
      guint count = 0;

      memset (bytes, 'x', sizeof bytes);
      for (int i = g_test_rand_int_range (0, 30); i > 0; i--)
        bytes[g_test_rand_int_range (0, sizeof bytes)] = i % 12 ? '/' : '\n';
      g_assert_true (orr_scan_first (text, '/') == orr_span_find (text, '/'));
      g_assert_true (orr_scan_last (text, '/') == memrchr (bytes, '/', orr_span_length (text)));
      g_assert_true (orr_scan_line_end (text) == orr_span_find (text, '\n'));
      orr_scan_line (&rest, '/', &line);
      g_assert_true (line.text.end == orr_span_find (text, '\n'));
      for (const char *p = bytes; p < line.text.end && count < ORR_SCAN_MAX_SEPARATORS; p++)
        if (*p == '/')
          g_assert_true (line.separators[count++] == p);
      g_assert_cmpuint (line.n_separators, ==, count);
    }
}

static void
test_numbers (void)
{
  guint n_read = 0;

  for (guint round = 0; round < 200000; round++)
    {
      char bytes[64];
      OrrSpan text = { bytes, bytes + g_test_rand_int_range (0, 18) };
      OrrDecimal quick, plain;
      guint32 quick_count, plain_count;

      fill (bytes, sizeof bytes, "00000000001234567891234567899...-:/\xb0");
      if (orr_scan_count (text, &quick_count))
        {
          g_assert_true (orr_count_parse (text, &plain_count));
          g_assert_cmpuint (quick_count, ==, plain_count);
        }
      if (!orr_scan_decimal (text, &quick))
        continue;
      g_assert_true (orr_decimal_parse (text, &plain));
      g_assert_cmpint (quick.mantissa, ==, plain.mantissa);
      g_assert_cmpint (quick.decimals, ==, plain.decimals);
      n_read++;
    }
  g_assert_cmpuint (n_read, >, 20000);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/scan/masks", test_masks);
  g_test_add_func ("/scan/searches", test_searches);
  g_test_add_func ("/scan/numbers", test_numbers);
  return g_test_run ();
}
