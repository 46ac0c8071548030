#include "chance.h"

#include "collide/orr-broad-phase.h"

#define N_ITEMS 300

typedef struct
{
  OrrBox box;
  guint64 groups, mask;
  gboolean has_moved;
} Item;

static gboolean
are_pair (const Item *a, const Item *b)
{
  OrrVec room = orr_vec_sub (orr_vec_add (orr_box_get_size (a->box), orr_box_get_size (b->box)),
                             orr_box_get_size (orr_box_unite (a->box, b->box)));

  return (a->groups & b->mask) && (b->groups & a->mask) && room.x >= 0 && room.y >= 0 && room.z >= 0;
}

/* On a lattice, so that many just touch. */
static Item
any_item (void)
{
  OrrVec corner = { round (any (0, 20)), round (any (0, 20)), round (any (0, 3)) };
  OrrVec size = { round (any (0, 3)), round (any (0, 3)), 1 };

  return (Item){ { corner, orr_vec_add (corner, size) },
                 G_GUINT64_CONSTANT (1) << 21 * g_test_rand_int_range (0, 4),
                 g_test_rand_bit () ? ORR_ALL_GROUPS : 1,
                 TRUE };
}

static void
check_pairs (OrrBroadPhase *phase, Item *items)
{
  guint n_pairs, seen = 0;
  const OrrBoxPair *pairs = orr_broad_phase_take_pairs (phase, &n_pairs);

  for (guint i = 0; i < N_ITEMS; i++)
    {
      for (guint j = i + 1; j < N_ITEMS; j++)
        {
          g_assert_cmpint (orr_broad_phase_is_pair (phase, j, i), ==, are_pair (&items[i], &items[j]));
          if (!(items[i].has_moved || items[j].has_moved) || !are_pair (&items[i], &items[j]))
            continue;
          g_assert_true (seen < n_pairs && pairs[seen].first == i && pairs[seen].second == j);
          seen++;
        }
      items[i].has_moved = FALSE;
    }
  g_assert_cmpuint (seen, ==, n_pairs);
}

static void
check_search (OrrBroadPhase *phase, const Item *items)
{
  Item sought = any_item ();
  guint n_found, seen = 0;
  const guint32 *found = orr_broad_phase_search (phase, sought.box, sought.groups, sought.mask, &n_found);

  for (guint i = 0; i < N_ITEMS; i++)
    if (are_pair (&sought, &items[i]))
      {
        g_assert_true (seen < n_found && found[seen] == i);
        seen++;
      }
  g_assert_cmpuint (seen, ==, n_found);
}

static void
test_matches_all_pairs (void)
{
  g_autoptr (OrrBroadPhase) phase = orr_broad_phase_new ();
  Item items[N_ITEMS] = { 0 };

  for (guint round = 0; round < 60; round++)
    {
      for (guint n_changes = (guint[]){ N_ITEMS, 3, 0, 30 }[round % 4]; n_changes > 0; n_changes--)
        {
          guint32 i = g_test_rand_int_range (0, N_ITEMS);

          items[i] = n_changes % 5 ? any_item () : (Item){ 0 };
          if (items[i].groups)
            orr_broad_phase_set (phase, i, items[i].box, items[i].groups, items[i].mask);
          else
            orr_broad_phase_remove (phase, i);
        }
      check_search (phase, items);
      check_pairs (phase, items);
    }
}

static void
test_endless_and_empty (void)
{
  g_autoptr (OrrBroadPhase) phase = orr_broad_phase_new ();
  const OrrBox boxes[] = { { { 0 }, { 1, 1, 1 } },
                           ORR_BOX_EMPTY,
                           { { 1e30, 0, 0 }, { 2e30, 1, 1 } },
                           { { -INFINITY, 0, 0 }, { INFINITY, 1, 1 } } };
  const OrrBoxPair expected[] = { { 0, 3 }, { 2, 3 } }, *pairs;
  guint n_pairs;

  for (guint i = 0; i < G_N_ELEMENTS (boxes); i++)
    orr_broad_phase_set (phase, i, boxes[i], 1, 1);
  pairs = orr_broad_phase_take_pairs (phase, &n_pairs);
  g_assert_cmpmem (pairs, n_pairs * sizeof *pairs, expected, sizeof expected);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/broad-phase/matches-all-pairs", test_matches_all_pairs);
  g_test_add_func ("/broad-phase/endless-and-empty", test_endless_and_empty);
  return g_test_run ();
}
