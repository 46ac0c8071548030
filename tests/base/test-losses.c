#include "base/orr-losses.h"

static void
test_kinds (void)
{
  static const char *const subjects[] = { "a", "b", "a", "c", "d", "e", "d" };
  g_autoptr (OrrLosses) losses = orr_losses_new ();
  g_auto (GStrv) lines = NULL;

  orr_losses_add (losses, "No shadows", NULL);
  for (guint i = 0; i < G_N_ELEMENTS (subjects); i++)
    orr_losses_add (losses, "No beams", subjects[i]);
  orr_losses_add (losses, "No shadows", NULL);
  orr_losses_add (losses, "No text", "50% <b>");
  lines = orr_losses_describe (losses);
  g_assert_cmpstrv (
      lines, ((const char *[]){ "No shadows", "No beams: a, b, c and 2 more", "No text: 50% <b>", NULL }));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/losses/kinds", test_kinds);
  return g_test_run ();
}
