#include "base/orr-sentence.h"
#include "orr-test.h"

static void
test_messages (void)
{
  static const char *const cases[][2] = {
    { "/a/b.log: is empty", "“b.log” is empty.\n\n/a/b.log" },
    { "/a/b:c.orrery:3: the XML is broken: no tag", "The XML is broken: no tag.\n\n/a/b:c.orrery, line 3" },
    { "/a: cannot be written: Disk full", "“a” cannot be written: Disk full.\n\n/a" },
    { "échec: none", "Échec: none." },
    { "It is fine.", "It is fine." },
    { "", "" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *sentence = orr_sentence_from_message (cases[i][0]);

      g_assert_cmpstr (sentence, ==, cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/sentence/messages", test_messages);
  return g_test_run ();
}
