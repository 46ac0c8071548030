/* Values, and the heap that holds their text. */

#include "orr-test.h"
#include "trace/orr-heap.h"

static OrrValue
parse (const char *text)
{
  return orr_value_parse (orr_span (text));
}

static void
test_parse (void)
{
  static const struct
  {
    const char *text;
    OrrValueType type;
    const char *exact, *table;
  } samples[] = {
    { "  697.00000", ORR_VALUE_NUMBER, "697", "697" },
    { "<0.123456789>", ORR_VALUE_NUMBER, "0.123456789", "0.123457" },
    { "?", ORR_VALUE_UNDEFINED, "?", "?" },
    { "<1,?, -0.0>", ORR_VALUE_TUPLE, "[1, ?, 0]", "[1,?,0]" },
    { "[1,[2,3],(4,5)]", ORR_VALUE_TUPLE, "[1, [2, 3], (4,5)]", "[1,[2,3],(4,5)]" },
    { "[]", ORR_VALUE_TUPLE, "[]", "[]" },
    { "<1> or <2>", ORR_VALUE_TEXT, "<1> or <2>", "<1> or <2>" },
    { "[1,2", ORR_VALUE_TEXT, "[1,2", "[1,2" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      g_autofree char *exact = orr_value_to_string (parse (samples[i].text), ORR_VALUE_EXACT);
      g_autofree char *table = orr_value_to_string (parse (samples[i].text), ORR_VALUE_TABLE);

      g_assert_cmpint (parse (samples[i].text).type, ==, samples[i].type);
      g_assert_cmpstr (exact, ==, samples[i].exact);
      g_assert_cmpstr (table, ==, samples[i].table);
    }
}

static void
test_elements (void)
{
  OrrValue tuple = parse ("[4, [5, 6], 7]");
  OrrValue elements[2];

  g_assert_cmpuint (orr_value_count_elements (tuple), ==, 3);
  g_assert_cmpfloat (orr_value_get_element (tuple, 2).number, ==, 7);
  g_assert_cmpint (orr_value_get_element (tuple, 3).type, ==, ORR_VALUE_NONE);
  g_assert_cmpuint (orr_value_list_elements (tuple, elements, 2), ==, 2);
  g_assert_true (orr_value_equal (elements[1], parse ("<5.0,6>")));
  g_assert_cmpuint (orr_value_hash (elements[1], 0), ==, orr_value_hash (parse ("<5.0,6>"), 0));
  g_assert_false (orr_value_equal (elements[1], parse ("[5,6,7]")));
  g_assert_true (orr_value_equal (parse ("1"), parse ("1.000000001")));
  g_assert_false (orr_value_equal (parse ("1"), parse ("1.0000001")));
}

static void
test_codes (void)
{
  for (guint i = 0; i < 20000; i++)
    {
      OrrDecimal decimal = { g_test_rand_int () >> g_test_rand_int_range (0, 31),
                             g_test_rand_int_range (0, 9) };
      g_autofree char *text = g_strdup_printf ("%de-%d", (int) decimal.mantissa, decimal.decimals);
      OrrCode code = orr_code_for_decimal (decimal);

      g_assert_true (code != ORR_CODE_NONE || ABS (decimal.mantissa) >= 1 << 27 || decimal.decimals > 6);
      if (code != ORR_CODE_NONE)
        g_assert_cmpfloat (orr_heap_decode (NULL, code).number, ==, g_ascii_strtod (text, NULL));
    }
}

#define N_RECORDS 300

/* About 30 MB, which is past what stays in memory. */
static void
test_spill (void)
{
  OrrHeap *heap = orr_heap_new ();
  g_autoptr (OrrSpill) spill = orr_spill_new (10 << 20, 1 << 30);
  OrrCode codes[N_RECORDS];

  orr_heap_set_spill (heap, spill);

  for (guint i = 0; i < N_RECORDS; i++)
    {
      g_autoptr (GString) records = g_string_new (NULL);
      g_autofree char *text = g_strnfill (100000 + i, (char) ('a' + i % 26));
      guint32 shift;

      orr_heap_add_record (records, orr_span ("first"));
      codes[i] = orr_heap_add_record (records, orr_span (text));
      g_assert_true (orr_heap_store (heap, records, &shift, NULL));
      codes[i] += shift;
    }
  for (guint i = 0; i < N_RECORDS; i++)
    {
      g_autofree char *text = g_strnfill (100000 + i, (char) ('a' + i % 26));
      OrrValue value = orr_heap_decode (heap, codes[i]);

      g_assert_cmpmem (value.text, value.length, text, 100000 + i);
    }
  orr_heap_unref (heap);
}

static void
test_records_are_utf8 (void)
{
  static const char *const samples[][2] = { { "a\xf1o", "año" },
                                            { "a long caf\xe9", "a long café" },
                                            { "some\ttabbed text", "some tabbed text" } };

  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    {
      OrrHeap *heap = orr_heap_new ();
      g_autoptr (GString) records = g_string_new (NULL);
      OrrCode code = orr_heap_add_record (records, orr_span (samples[i][0]));
      guint32 shift;

      g_assert_true (orr_heap_store (heap, records, &shift, NULL));
      g_assert_true (orr_span_is (orr_heap_get_text (heap, code + shift), samples[i][1]));
      orr_heap_unref (heap);
    }
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/value/parse", test_parse);
  g_test_add_func ("/value/elements", test_elements);
  g_test_add_func ("/heap/codes", test_codes);
  g_test_add_func ("/heap/spill", test_spill);
  g_test_add_func ("/heap/records-are-utf8", test_records_are_utf8);
  return g_test_run ();
}
