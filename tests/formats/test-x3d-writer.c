#include "base/orr-error.h"
#include "formats/x3d/orr-x3d-writer.h"
#include "orr-test.h"

#define N_NUMBERS 20000

static void
test_numbers_read_back (void)
{
  g_autofree char *path = orr_test_write ("numbers.x3d", "old", -1);
  g_autoptr (OrrX3dWriter) out = orr_x3d_writer_new (path, NULL, NULL);
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  g_autofree double *numbers = g_new (double, N_NUMBERS);
  g_autofree char *text = NULL;
  char *next;

  for (guint i = 0; i < N_NUMBERS; i++)
    numbers[i] =
        (i % 5 ? g_rand_double_range (random, -1, 1) : 1) * pow (10, g_rand_int_range (random, -14, 20));
  orr_x3d_write_numbers (out, "key", numbers, N_NUMBERS);
  g_assert_true (orr_x3d_writer_commit (out, NULL));
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  next = strstr (text, "key=\"") + strlen ("key=\"");
  for (guint i = 0; i < N_NUMBERS; i++)
    {
      double number = g_ascii_strtod (next, &next);

      g_assert_cmpfloat_with_epsilon (number, numbers[i], 5.1e-7 * fabs (numbers[i]) + 1.1e-10);
    }
  g_assert_cmpstr (next, ==, "\"");
}

static void
test_cancelling_keeps_the_older_file (void)
{
  g_autofree char *path = orr_test_write ("cancelled.x3d", "old", -1);
  OrrJob job = { 0 };
  g_autoptr (OrrX3dWriter) out = orr_x3d_writer_new (path, &job, NULL);
  g_autoptr (GError) error = NULL;
  g_autofree char *text = NULL;

  orr_x3d_start_list (out, "index");
  for (guint i = 0; i < 4 * N_NUMBERS; i++)
    {
      if (i == 2 * N_NUMBERS)
        orr_job_cancel (&job);
      orr_x3d_add_integer (out, i);
    }
  g_assert_true (orr_x3d_writer_has_stopped (out));
  g_assert_false (orr_x3d_writer_commit (out, &error));
  g_assert_error (error, ORR_ERROR, ORR_ERROR_CANCELLED);
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, "old");
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/x3d-writer/numbers-read-back", test_numbers_read_back);
  g_test_add_func ("/x3d-writer/cancelling-keeps-the-older-file", test_cancelling_keeps_the_older_file);
  return g_test_run ();
}
