#include "orr-test.h"
#include "scene/orr-colormap.h"

/* A map of @count numbers spread evenly from @low to @high, and one @extreme. */
static OrrColormap *
make_map (double low, double high, guint count, double extreme)
{
  OrrSeries series = { .low = MIN (low, extreme),
                       .high = MAX (high, extreme),
                       .n_distinct = ORR_MAX_CATEGORIES + 1 };
  OrrColormap *map = orr_colormap_new (NULL);

  for (guint i = 0; i < count; i++)
    series.sample[series.n_sampled++] = low + (high - low) * i / (count - 1);
  series.sample[series.n_sampled++] = extreme;
  orr_colormap_include (map, &series);
  orr_colormap_finish (map);
  return map;
}

static double
get_rank (const OrrColormap *map, double number)
{
  double rank;

  g_assert_cmphex (orr_colormap_lookup (map, orr_value_number (number), &rank), !=, ORR_COLOR_OUT_OF_RANGE);
  return rank;
}

static void
test_marks_are_round (void)
{
  g_autofree OrrColormap *map = make_map (0.3, 97.1, 100, 50);
  double rank;

  for (guint i = 0; i < ORR_SCALE_MARKS; i++)
    g_assert_cmpfloat (map->marks[i], ==, 25.0 * i);
  g_assert_cmpfloat_with_epsilon (get_rank (map, 30), 0.3, 1e-12);
  g_assert_cmphex (orr_colormap_lookup (map, orr_value_number (101), &rank), ==, ORR_COLOR_OUT_OF_RANGE);
}

static void
test_an_extreme_does_not_flatten_it (void)
{
  g_autofree OrrColormap *map = make_map (20, 22, 200, 5000);

  g_assert_cmpfloat (get_rank (map, 21.8) - get_rank (map, 20.2), >, 0.45);
}

static void
test_covers_every_value_in_order (void)
{
  for (guint round = 0; round < 500; round++)
    {
      double low = g_test_rand_double_range (-1, 1) * pow (10, g_test_rand_int_range (-6, 9));
      double high = low + g_test_rand_double_range (0.1, 1) * pow (10, g_test_rand_int_range (-4, 9));
      double extreme = high + (high - low) * g_test_rand_int_range (0, 100);
      g_autofree OrrColormap *map = make_map (low, high, 50, extreme);

      g_assert_cmpfloat (get_rank (map, low), <=, get_rank (map, (low + high) / 2));
      g_assert_cmpfloat (get_rank (map, (low + high) / 2), <=, get_rank (map, high));
      g_assert_cmpfloat (get_rank (map, high), <=, get_rank (map, extreme));
      g_assert_cmpfloat (get_rank (map, low), <, get_rank (map, extreme));
    }
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/colormap/marks-are-round", test_marks_are_round);
  g_test_add_func ("/colormap/an-extreme-does-not-flatten-it", test_an_extreme_does_not_flatten_it);
  g_test_add_func ("/colormap/covers-every-value-in-order", test_covers_every_value_in_order);
  return g_test_run ();
}
