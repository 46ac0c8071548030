#include "model/orr-describe.h"
#include "model/orr-listing.h"
#include "random-edits.h"

static void
follow (const OrrChange *change, gpointer listing)
{
  orr_listing_follow (listing, change);
}

/* The slow way. Returns whether any child is listed. */
static gboolean
list_rows (OrrListing *listing, const OrrDocument *document, const OrrNode *parent, const char *word,
           GPtrArray *rows)
{
  gboolean any = FALSE;

  for (guint i = 0; i < orr_node_count_children (parent); i++)
    {
      const OrrNode *node = orr_node_get_child (parent, i);
      g_autofree char *title = NULL;
      g_autofree char *lower = NULL;
      guint length = rows->len;
      gboolean is_listed;

      if (node->type == &orr_foreign_type || node->type == &orr_coupling_type)
        continue;
      title = orr_describe_title (document, node);
      lower = g_ascii_strdown (title, -1);
      g_ptr_array_add (rows, (gpointer) node);
      is_listed = list_rows (listing, document, node, word, rows) || strstr (lower, word);
      if (!is_listed || !orr_listing_is_open (listing, node))
        g_ptr_array_set_size (rows, (int) length + is_listed);
      any |= is_listed;
    }
  return any;
}

static void
assert_rows (OrrListing *listing, const OrrDocument *document, const char *word)
{
  const OrrNode *root = orr_document_get_root (document);
  g_autoptr (GPtrArray) rows = g_ptr_array_new ();

  list_rows (listing, document, root, word, rows);
  g_assert_cmpuint (orr_listing_count (listing), ==, rows->len);
  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    {
      guint row = ORR_NONE;

      if (g_ptr_array_find (rows, node, &row))
        {
          g_assert_true (orr_listing_get (listing, row) == node);
          g_assert_true (orr_listing_get_next (listing, node) ==
                         (row + 1 < rows->len ? rows->pdata[row + 1] : NULL));
        }
      g_assert_cmpuint (orr_listing_find (listing, node), ==, row);
    }
}

static void
test_follows_any_edit (void)
{
  static const char *const words[] = { "", "", "card", "group", "idle" };

  for (guint32 seed = 0; seed < 10; seed++)
    {
      g_auto (Monkey) monkey = monkey_start (seed);
      g_autoptr (OrrListing) listing = orr_listing_new (monkey.document);
      const char *word = words[seed % G_N_ELEMENTS (words)];
      g_autofree char *initial = g_strndup (word, 1);

      orr_document_listen (monkey.document, follow, listing);
      orr_listing_search (listing, word);
      for (int i = 0; i < 250; i++)
        {
          const OrrNode *node = pick (&monkey, NULL);
          int choice = roll (&monkey, 10);

          if (choice == 0)
            orr_listing_set_open (listing, node->parent, roll (&monkey, 2), i % 8 == 0);
          else if (choice < 3)
            orr_listing_reveal (listing, node);
          else if (i % 20 == 19)
            {
              orr_listing_search (listing, initial);
              assert_rows (listing, monkey.document, initial);
              orr_listing_search (listing, word);
            }
          else if (choice == 3)
            orr_document_undo (monkey.document);
          else
            monkey_edit (&monkey);
          assert_rows (listing, monkey.document, word);
        }
    }
}

static void
test_follows_a_crowd (void)
{
  g_autoptr (OrrDocument) document = parse_scene ("<model name='a'/>");
  g_autoptr (OrrListing) listing = orr_listing_new (document);
  const OrrNode *root = orr_document_get_root (document);

  orr_document_listen (document, follow, listing);
  for (guint count = 1; count < 2048; count *= 2)
    {
      g_auto (OrrTreeEdit) edit = { document };
      g_autoptr (GPtrArray) all = g_ptr_array_copy (root->children, NULL, NULL);

      g_assert_cmpuint (orr_listing_count (listing), ==, count);
      orr_tree_edit_duplicate (&edit, all, NULL);
    }
  g_assert_nonnull (find_one (document, "a 2048"));
  orr_document_undo (document);
  assert_rows (listing, document, "");
}

static void
test_search (void)
{
  g_autoptr (OrrDocument) document = parse_scene (
      "<model name='line'><model name='Émile’s belt'/><model name='belt'/></model><model name='shed'/>");
  g_autoptr (OrrListing) listing = orr_listing_new (document);

  orr_listing_search (listing, " BELT  emile");
  g_assert_cmpuint (orr_listing_count (listing), ==, 2);
  g_assert_false (orr_listing_matches (listing, orr_listing_get (listing, 0)));
  g_assert_true (orr_listing_get (listing, 1) == find_one (document, "Émile’s belt"));
  orr_listing_search (listing, "");
  g_assert_true (orr_listing_get (listing, 1) == find_one (document, "shed"));
}

static void
test_models_come_early (void)
{
  g_autoptr (OrrDocument) document = parse_scene (
      "<parameter name='gap' value='1'/><requirement that='gap > 0'/><result name='made' expression='1'/>"
      "<model name='line'><parameter name='pace' value='1'/><model name='mill'><transition after='1'/><model name='tool'/></model></model>");
  g_autoptr (OrrListing) listing = orr_listing_new (document);

  orr_listing_unfold (listing, 100);
  g_assert_cmpuint (orr_listing_count (listing), ==, 3);
  g_assert_true (orr_listing_get (listing, 0) == find_one (document, "line"));
  g_assert_true (orr_listing_get (listing, 2) == find_one (document, "mill"));
  orr_listing_search (listing, "made");
  g_assert_cmpuint (orr_listing_count (listing), ==, 1);
  g_assert_true (orr_listing_get (listing, 0)->type == &orr_result_type);
}

static void
test_drops (void)
{
  /* 0 v, 1 a, 2 s, 3 t, 4 b, 5 c, 6 d, 7 grid */
  static const struct
  {
    const char *dragged;
    double y;
    gsize level;
    const char *parent, *before;
    gsize row;
  } cases[] = {
    { "d", 4.5, 1, "b", NULL, 4 },    { "d", 4.1, 9, "a", "b", 4 },     { "d", 4.9, 1, "b", "c", 5 },
    { "grid", 6.0, 3, "b", NULL, 6 }, { "grid", 6.0, 2, "a", NULL, 6 }, { "grid", 6.0, 1, NULL, "d", 6 },
    { "b", 6.0, 3, "a", NULL, 6 },    { "d", 0.1, 1, NULL, "a", 1 },    { "d", 2.5, 1, "a", "b", 4 },
    { "c", 7.6, 1, NULL, NULL, 8 },   { "c", 30, 5, NULL, NULL, 8 },    { "t", 2.1, 1, "a", "s", 2 },
    { "s", 6.0, 1, "a", "b", 4 },
  };
  g_autoptr (OrrDocument) document = parse_scene (
      "<camera name='v'/><model name='a'><state name='s'/><state name='t'/><model name='b'><model name='c'/></model></model><model name='d'/><cell-space name='grid'/>");
  g_autoptr (OrrListing) listing = orr_listing_new (document);

  orr_listing_unfold (listing, 100);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      OrrDrop drop = orr_listing_find_drop (listing, find_one (document, cases[i].dragged), cases[i].y,
                                            (guint) cases[i].level);

      g_assert_cmpstr (drop.parent->parent ? orr_node_get (drop.parent, "name")->text : NULL, ==,
                       cases[i].parent);
      g_assert_cmpstr (drop.before ? orr_node_get (drop.before, "name")->text : NULL, ==, cases[i].before);
      g_assert_cmpuint (drop.row, ==, cases[i].row);
      g_assert_cmpint (drop.is_onto, ==, i == 0);
    }
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/listing/follows-a-crowd", test_follows_a_crowd);
  g_test_add_func ("/listing/search", test_search);
  g_test_add_func ("/listing/models-come-early", test_models_come_early);
  g_test_add_func ("/listing/drops", test_drops);
  g_test_add_func ("/listing/follows-any-edit", test_follows_any_edit);
  return g_test_run ();
}
