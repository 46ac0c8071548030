#include "base/orr-slab.h"
#include "orr-test.h"

#include <string.h>

#define N_PIECES 9000

/* They fill several blocks, and are given back out of order after the slab has gone. */
static void
test_pieces_are_apart (void)
{
  g_autofree guint8 **pieces = g_new (guint8 *, N_PIECES);
  OrrSlab slab = { 0 };

  for (guint i = 0; i < N_PIECES; i++)
    pieces[i] = memset (orr_slab_take (&slab, i % 1500 + 1), (guint8) i, i % 1500 + 1);
  orr_slab_clear (&slab);
  for (guint step = 0; step < N_PIECES; step++)
    {
      guint i = step * 7 % N_PIECES;

      g_assert_cmpuint ((guintptr) pieces[i] % sizeof (double), ==, 0);
      g_assert_true (pieces[i][0] == (guint8) i && pieces[i][i % 1500] == (guint8) i);
      orr_slab_release (pieces[i]);
    }
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/slab/pieces-are-apart", test_pieces_are_apart);
  return g_test_run ();
}
