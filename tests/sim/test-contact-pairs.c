/* Which pairs raise an alarm. Unless a test moves them, all its shapes overlap. */

#include "contact-fixture.h"

/* clang-format off */

#define CUBE(name, rest) BOX (name, "0 0 0", "1 1 1", rest)
#define JOINT "<joint name='j'/>"
#define STEP(from, to, delay, action) "<transition from='" from "' to='" to "' after='" delay "' action='" action "'/>"
#define STATES STATE ("s0") STATE ("s1") STATE ("s2") STATE ("s3") STATE ("s4")

static void
test_rigid (void)
{
  g_auto (Run) one = run_for (CUBE ("table", SOLID) CUBE ("leg", "") END CUBE ("drawer", SOLID) END
                                CUBE ("switch", "collider='sensor'") END END, 1);
  g_auto (Run) two = run_for (GROUP ("room", "") CUBE ("a", SOLID) END CUBE ("b", SOLID) END CUBE ("c", "") END END, 1);

  EXPECT_NONE (&one);
  EXPECT (&two, { "a begins b", 0 });
}

static void
test_links (void)
{
  g_auto (Run) run = run_for (GROUP ("robot", SOLID) CUBE ("base", "") END
                                CUBE ("upper", "") JOINT GROUP ("wrist", "") JOINT CUBE ("hand", "") JOINT END END END END, 1);

  EXPECT (&run, { "base begins hand", 0 });
}

static void
test_loose (void)
{
  g_auto (Run) run = run_for (GROUP ("room", SOLID) STATES STEP ("s0", "s1", "1", "glide(puck, (0, 0, 0), 4)")
                                CUBE ("wall", "") END BOX ("puck", "4 0 0", "1 1 1", "") END
                                BALL ("ball", "-3 0 0", "") FLOW ("position.x", "1") END END, 4.5);
  g_auto (Run) carried = run_for (GROUP ("cart", "") FLOW ("position.x", "1") CUBE ("a", SOLID) END CUBE ("b", SOLID) END END, 1);

  EXPECT (&run, { "wall begins ball", 2 }, { "puck begins ball", 3.5 }, { "wall begins puck", 4 }, { "wall ends ball", 4 });
  EXPECT_NONE (&carried);
}

static void
test_groups (void)
{
  g_auto (Run) run = run_for (CUBE ("a", SOLID "groups='red, big' collides-with='blue'") END
                              GROUP ("g", "groups='blue'") CUBE ("b", SOLID "collides-with='!green'") END END
                              CUBE ("c", SOLID "groups='green, blue' collides-with='!big'") END
                              CUBE ("d", SOLID "collides-with='green'") CUBE ("e", "collider='none'") JOINT END END, 1);

  EXPECT (&run, { "a begins b", 0 }, { "c begins d", 0 });
}

static void
test_instances (void)
{
  g_auto (Run) run = run_for (CUBE ("crate", "definition='true'") END
                              "<model name='a' instance-of='crate' collides='true' count='3' spacing='0.9 0 0'/>"
                              "<model name='b' instance-of='crate'/>", 1);

  EXPECT (&run, { "a[0] begins a[1]", 0 }, { "a[1] begins a[2]", 0 });
}

#define CELL(last)                                                                                           \
  BOX ("part", "0 0 1", "1 1 1", SOLID "definition='true'") END                                              \
  CUBE ("belt", SOLID) BOX ("eye", "0 0 1.5", "3 0.1 0.1", "collider='beam'") END END                        \
  BOX ("bench", "5 0 0", "1 1 1", SOLID) END                                                                 \
  BOX ("hand", "0 0 4", "1 1 1", SOLID) VARIABLE ("p", "model")                                              \
    STATE ("s0") STATE ("s1") STATE ("s2") STATE ("s3") STATE ("s4") STATE ("s5") STATE ("s6")               \
    STEP ("s0", "s1", "1", "p = create(part, scene.belt)")                                                   \
    STEP ("s1", "s2", "1", "place(self, (0, 0, 2)); attach(p, self); glide(self, (0, 0, 3), 1)")             \
    STEP ("s2", "s3", "1", "glide(self, (5, 0, 3), 1)")                                                      \
    STEP ("s3", "s4", "1", "glide(self, (5, 0, 2), 1)")                                                      \
    STEP ("s4", "s5", "1", "attach(p, scene.bench); glide(self, (5, 0, 4), 1)")                              \
    STEP ("s5", "s6", "1", last)                                                                             \
    BOX ("finger", "0.5 0 -0.2", "0.2 0.2 0.3", "") JOINT END END

static void
test_hand_over (void)
{
  g_auto (Run) run = run_for (CELL (""), 9);
  g_auto (Run) again = run_for (CELL ("glide(self, (5, 0, 2.1), 1.9)"), 9);

  EXPECT (&run, { "eye senses part#1", 1 }, { "eye loses part#1", 2.55 });
  EXPECT (&again, { "eye senses part#1", 1 }, { "eye loses part#1", 2.55 }, { "finger begins part#1", 7.8 });
}

static void
test_held_part_strikes (void)
{
  g_auto (Run) run = run_for (BOX ("part", "2 0 0", "1 1 1", SOLID) END BOX ("fence", "6 0 0", "1 1 1", SOLID) END
                              GROUP ("arm", "") STATES VARIABLE ("hit", "record")
                                STEP ("s0", "s1", "1", "attach(scene.part, self); glide(self, (3.5, 0, 0), 3.5)")
                                "<transition on='contact' into='hit'/><transition on='input' action='hit = {}'/>" END, 9);

  EXPECT (&run, { "part touches fence", 4 }, { "part begins fence", 4 });
  assert_reads (&run, "arm", "hit.own_shape == scene.part && hit.other == scene.fence && touching(self)", "true");
}

/* clang-format on */

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/contact-pairs/rigid", test_rigid);
  g_test_add_func ("/contact-pairs/links", test_links);
  g_test_add_func ("/contact-pairs/loose", test_loose);
  g_test_add_func ("/contact-pairs/groups", test_groups);
  g_test_add_func ("/contact-pairs/instances", test_instances);
  g_test_add_func ("/contact-pairs/hand-over", test_hand_over);
  g_test_add_func ("/contact-pairs/held-part-strikes", test_held_part_strikes);
  return g_test_run ();
}
