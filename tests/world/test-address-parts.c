#include "world/orr-address-parts.h"

static void
test_split (void)
{
  g_autoptr (OrrAddress) address =
      orr_address_parse ("postgres://an%40a:s3cret@[::1]:5433/my%20db?sslmode=require#plant%2F2", NULL);
  g_auto (GStrv) parts = orr_address_split (address);
  g_autofree char *name = orr_origin_dup_name (address->shown);
  g_autofree char *server = orr_origin_dup_server (address->shown);

  g_assert_cmpstrv (
      parts, ((const char *[]){ "[::1]:5433", "my db?sslmode=require", "an@a", "s3cret", "plant/2", NULL }));
  g_assert_cmpstr (name, ==, "plant/2");
  g_assert_cmpstr (server, ==, "[::1]:5433/my db");
  g_assert_null (orr_origin_dup_server ("/home/alpha/plant.world"));
}

static char *
make_text (GRand *random, const char *start)
{
  static const char *const pieces[] = { "a", "@", ":", "/", "#", "%", "%41", " ", "'", "é", "&", "=", "[" };
  GString *text = g_string_new (start);

  for (int i = g_rand_int_range (random, 0, 6); i > 0; i--)
    g_string_append (text, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);
  return g_string_free (text, FALSE);
}

/* What is shown and stored can be parsed again, and lacks nothing but the password. */
static void
test_round_trip (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (8);

  for (guint i = 0; i < 500; i++)
    {
      g_auto (GStrv) parts = g_new0 (char *, ORR_N_ADDRESS_PARTS + 1);
      g_auto (GStrv) back = NULL;
      g_autoptr (OrrAddress) address = NULL;
      g_autoptr (OrrAddress) stored = NULL;

      for (guint k = 0; k < ORR_N_ADDRESS_PARTS; k++)
        parts[k] = make_text (random, k == ORR_ADDRESS_PASSWORD ? "secret"
                                      : k == ORR_ADDRESS_WORLD  ? "w"
                                                                : "");
      address = orr_address_compose ((const char *const *) parts, NULL);
      g_assert_cmpstr (address->password, ==, parts[ORR_ADDRESS_PASSWORD]);
      stored = orr_address_parse (address->shown, NULL);
      back = orr_address_split (stored);
      *parts[ORR_ADDRESS_PASSWORD] = '\0';
      g_assert_cmpstrv (back, parts);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/address-parts/split", test_split);
  g_test_add_func ("/address-parts/round-trip", test_round_trip);
  return g_test_run ();
}
