#include "base/orr-error.h"
#include "collide/orr-proximity.h"
#include "orr-test-scene.h"
#include "project/orr-collision-view.h"
#include "project/orr-project-run.h"
#include "scene/orr-shapes.h"

#define MICROSECOND 1e-6

/* Its faces are at x = 4.9 and 5.1. */
#define WALL "<model name='wall' shape='box' collides='true' position='5 0 0' size='0.2 4 2'/>"
#define CART(rest) "<model name='cart' shape='box' collides='true' size='1 1 1' " rest "</model>"
#define ROLLING(rate) "<flow of='position.x' rate='" rate "'/>"

static OrrProject *
run (const char *elements, double seconds)
{
  g_autoptr (GError) error = NULL;
  OrrProject *project = orr_test_open_scene (elements);

  orr_project_simulate (project, (OrrTime) (seconds * ORR_SECOND), NULL, NULL, &error);
  g_assert_no_error (error);
  return project;
}

static OrrCollisions *
find (OrrProject *project, guint n_expected)
{
  OrrCollisions *results = orr_collisions_find (project, ORR_TIME_END, NULL, NULL);

  g_assert_cmpuint (results->found->len, ==, n_expected);
  return results;
}

static OrrCollisions *
run_and_find (const char *elements, double seconds, guint n_expected)
{
  g_autoptr (OrrProject) project = run (elements, seconds);

  return find (project, n_expected);
}

#define assert_interval(results, index, text, from, to, within)                                              \
  G_STMT_START                                                                                               \
  {                                                                                                          \
    const OrrCollision *collision_ = orr_collisions_get (results, index);                                    \
    g_autofree char *text_ = orr_collision_describe (collision_);                                            \
    g_assert_cmpstr (text_, ==, text);                                                                       \
    g_assert_cmpfloat_with_epsilon ((double) collision_->begin / ORR_SECOND, from, within);                  \
    g_assert_cmpfloat_with_epsilon ((double) collision_->end / ORR_SECOND, to, within);                      \
  }                                                                                                          \
  G_STMT_END

static void
test_passing_through (void)
{
  g_autoptr (OrrCollisions) results = run_and_find (WALL CART ("clearance='0.5'>" ROLLING ("2")), 10, 2);
  const OrrCollision *contact = orr_collisions_get (results, 1);

  assert_interval (results, 0, "cart is within 0.5 m of wall", 3.9 / 2, 6.1 / 2, MICROSECOND);
  assert_interval (results, 1, "cart touches wall", 4.4 / 2, 5.6 / 2, MICROSECOND);
  g_assert_cmpfloat_with_epsilon (contact->point.x, 4.9, 1e-5);
  g_assert_cmpfloat_with_epsilon (contact->normal.x, 1, 1e-6);
  g_assert_false (contact->is_open);
}

static void
test_no_tunnelling (void)
{
  g_autoptr (OrrCollisions) results = run_and_find (
      "<model name='foil' shape='box' collides='true' position='500 0 0' size='0.002 1 1'/>"
      "<model name='shot' shape='box' collides='true' size='0.002 0.1 0.1'>" ROLLING ("900") "</model>",
      3600, 1);

  assert_interval (results, 0, "shot touches foil", 499.998 / 900, 500.002 / 900, MICROSECOND);
}

/* A ball of radius 0.1 goes round at 2 m, past another. They touch within 2 asin (0.1 / 2) of it. */
#define WHEEL(rate)                                                                                          \
  "<model name='post' shape='sphere' collides='true' position='0 2 0' size='0.2 0.2 0.2'/>"                  \
  "<model name='wheel' shape='none' collides='true'><joint name='angle' axis='0 0 1'/>"                      \
  "<flow of='angle' rate='" rate "'/>"                                                                       \
  "<model name='ball' shape='sphere' position='2 0 0' size='0.2 0.2 0.2'/></model>"

static void
test_turning (void)
{
  g_autoptr (OrrCollisions) results = run_and_find (WHEEL ("90"), 20, 5);
  double half = 2 * asin (0.05) / ORR_DEGREE / 90;

  for (guint i = 0; i < 5; i++)
    assert_interval (results, i, "wheel touches post", 1 + 4 * i - half, 1 + 4 * i + half, MICROSECOND);
}

static void
test_cap (void)
{
  g_autoptr (OrrCollisions) results = run_and_find (WHEEL ("3600"), 1800, ORR_MAX_COLLISIONS);

  g_assert_true (results->is_cut);
  g_assert_cmpfloat_with_epsilon ((double) results->until / ORR_SECOND, (ORR_MAX_COLLISIONS - 0.75) / 10,
                                  0.002);
}

/* The second prong meets the wall before the first has left it. */
static void
test_one_for_two_bodies (void)
{
  g_autoptr (OrrCollisions) results =
      run_and_find (WALL "<model name='fork' shape='none' collides='true'>" ROLLING (
                        "1") "<model name='a' shape='box' size='1 1 1'/>"
                             "<model name='b' shape='box' size='1 1 1' position='-1 1 0'/></model>"
                             "<model name='bay' collider='sensor' position='2 0 0'/>",
                    6, 1);

  assert_interval (results, 0, "fork touches wall", 4.4, 6, MICROSECOND);
  g_assert_true (orr_collisions_get (results, 0)->is_open);
}

/* Each part takes the place of the one before, and is destroyed inside the wall. */
static void
test_made_models (void)
{
  g_autoptr (OrrCollisions) results = run_and_find (
      WALL "<model name='part' definition='true' shape='box' collides='true' size='1 1 1'>" ROLLING (
          "5") "<transition after='1s' action='destroy(self)'/></model>"
               "<model name='maker' shape='none'><transition after='2s' action='create(part)'/></model>",
      7.5, 3);

  for (guint i = 0; i < 3; i++)
    {
      g_autofree char *text = g_strdup_printf ("part#%u touches wall", i + 1);

      assert_interval (results, i, text, 2 * i + 2.88, 2 * i + 3, MICROSECOND);
    }
}

/* The load overlaps the cart from when it is picked up, and still does when it is let go. */
static void
test_carrying (void)
{
  g_autoptr (OrrCollisions) results = run_and_find (
      WALL "<model name='cell' shape='none'>"
           "<state name='a' id='a'/><state name='b' id='b'/><state name='c' id='c'/><state name='d' id='d'/>"
           "<transition from='a' to='b' action='attach(load, cart)'/>"
           "<transition from='b' to='c' after='1s' action='load.position = [0.9, 0, 0]'/>"
           "<transition from='c' to='d' after='3s' action='attach(load, self)'/>"
           "<model name='load' shape='box' collides='true' size='1 1 1' position='2 0 0'/>" CART (
               ">" ROLLING ("1")) "</model>",
      4.3, 1);

  assert_interval (results, 0, "cell/cart/load touches wall", 3.5, 4.3, MICROSECOND);
}

static char *
make_log (void)
{
  GString *log = g_string_new (NULL);
  static const char *const values[] = { "0", "5", "5.2", "9", "5", "0" };

  for (int i = 0; i < 6; i++)
    orr_test_log (log, 'Y', 1000 * i, "cart(02)", "out", values[i], "top(01)");
  return g_string_free (log, FALSE);
}

static OrrCollisions *
find_in_log (const char *elements, guint n_expected)
{
  g_autofree char *log = make_log ();
  g_autofree char *scene = g_strconcat (WALL "<model name='top' shape='none'>", elements, "</model>", NULL);
  g_autoptr (OrrProject) project = orr_test_open (log, scene);

  return find (project, n_expected);
}

static void
test_log_jumps (void)
{
  g_autoptr (OrrCollisions) results = find_in_log (CART ("><binding property='x' expression='out.out'/>"), 2);

  assert_interval (results, 0, "top/cart touches wall", 1, 3, 1e-12);
  assert_interval (results, 1, "top/cart touches wall", 4, 5, 1e-12);
  g_assert_cmpuint (results->n_sampled, ==, 0);
}

static void
test_log_states (void)
{
  g_autoptr (OrrCollisions) results = find_in_log (
      CART ("position='5 0 0'><state name='gone' id='g' hidden='true'/><state name='here' id='h'/>"
            "<rule to='h' port='out' direction='output' match='equals' value='9'/>"
            "<rule to='g' port='out' direction='output' match='equals' value='5'/>"),
      1);

  assert_interval (results, 0, "top/cart touches wall", 3, 4, 1e-12);
}

static void
test_log_flows (void)
{
  g_autoptr (OrrCollisions) swing =
      find_in_log (CART ("><binding property='x' expression='5 * sin(time)'/>"), 1);
  g_autoptr (OrrCollisions) leap =
      find_in_log (CART ("><binding property='x' expression='10 * floor(time / 1.2345)'/>"), 0);

  assert_interval (swing, 0, "top/cart touches wall", asin (0.88), G_PI - asin (0.88), 1e-5);
  g_assert_cmpuint (swing->n_sampled, ==, 1);
  g_assert_cmpuint (leap->n_sampled, ==, 1);
}

#define N_RANDOM 7

static char *
make_random_scene (GRand *rand)
{
  static const char *const shapes[] = { "box", "sphere", "cylinder", "torus", "cone" };
  GString *xml = g_string_new (NULL);

  for (guint i = 0; i < N_RANDOM; i++)
    g_string_append_printf (
        xml,
        "<model name='m%u' shape='%s' collides='true' position='%d %d 0' size='1.%d 0.%d 0.9'>"
        "<joint name='angle' axis='%d 0.5 1'/><flow of='angle' rate='%d'/>"
        "<transition after='%dms' action='glide(self, [uniform(-3, 3), uniform(-3, 3), uniform(0, 1)], 700ms)'/>"
        "</model>",
        i, shapes[i % G_N_ELEMENTS (shapes)], g_rand_int_range (rand, -3, 4), g_rand_int_range (rand, -3, 4),
        g_rand_int_range (rand, 0, 9), g_rand_int_range (rand, 1, 9), g_rand_int_range (rand, -1, 2),
        g_rand_int_range (rand, -200, 200), g_rand_int_range (rand, 400, 1500));
  return g_string_free (xml, FALSE);
}

static gboolean
touch_at (OrrProject *project, const guint32 actors[2], OrrTime time)
{
  OrrSolid solids[2];

  orr_player_seek (project, time);
  for (guint i = 0; i < 2; i++)
    g_assert_true (
        orr_frame_get_collider_solid (orr_project_get_frame (project), actors[i], NULL, &solids[i]));
  return orr_solid_touch (&solids[0], &solids[1], 0, NULL);
}

static gboolean
is_listed (OrrProject *project, const OrrCollisions *results, const guint32 pair[2], OrrTime time)
{
  for (guint i = 0; i < results->found->len; i++)
    {
      const OrrCollision *collision = orr_collisions_get (results, i);
      guint32 actors[2];

      g_assert_true (orr_collision_find_actors (collision, orr_project_get_stage (project), actors));
      if (MIN (actors[0], actors[1]) == pair[0] && MAX (actors[0], actors[1]) == pair[1] &&
          collision->begin <= time && time < collision->end)
        return TRUE;
    }
  return FALSE;
}

static void
test_agrees_with_frames (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);

  for (guint round = 0; round < 3; round++)
    {
      g_autofree char *scene = make_random_scene (rand);
      g_autoptr (OrrProject) project = run (scene, 6);
      g_autoptr (OrrCollisions) results = orr_collisions_find (project, ORR_TIME_END, NULL, NULL);

      g_assert_cmpuint (results->found->len, >, 5);
      for (OrrTime time = 12345; time < 6 * ORR_SECOND; time += 7 * ORR_MILLISECOND)
        for (guint32 i = 0; i < N_RANDOM * N_RANDOM; i++)
          {
            const guint32 pair[] = { i / N_RANDOM, i % N_RANDOM };

            if (pair[0] < pair[1])
              g_assert_cmpint (is_listed (project, results, pair, time), ==, touch_at (project, pair, time));
          }
    }
}

/* The times (OrrTime) at which a run told of @what. */
static GArray *
list_told (const OrrTrace *trace, const char *what)
{
  GArray *times = g_array_new (FALSE, FALSE, sizeof (OrrTime));

  for (OrrRow row = 0; row < trace->n_rows; row++)
    {
      const OrrChannel *channel = orr_trace_get_channel (trace, orr_trace_get_row_channel (trace, row));
      OrrTime time = orr_trace_get_time (trace, row);

      if (channel->kind == ORR_EVENT_CONTACT && g_str_equal (channel->port, what))
        g_array_append_val (times, time);
    }
  return times;
}

static void
test_agrees_with_run (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED + 1);

  for (guint round = 0; round < 3; round++)
    {
      g_autofree char *scene = make_random_scene (rand);
      g_autoptr (OrrProject) project = run (scene, 10);
      g_autoptr (GArray) begins = list_told (orr_project_get_trace (project), "begins");
      g_autoptr (OrrCollisions) results = find (project, begins->len);

      g_assert_cmpuint (begins->len, >, 5);
      for (guint i = 0; i < begins->len; i++)
        g_assert_cmpint (ABS (orr_collisions_get (results, i)->begin - g_array_index (begins, OrrTime, i)),
                         <=, 1000);
    }
}

static void
test_cancel (void)
{
  g_autoptr (OrrProject) project = run (WHEEL ("90"), 20);
  g_autoptr (GError) error = NULL;
  OrrJob job = { 0 };

  orr_job_cancel (&job);
  g_assert_null (orr_collisions_find (project, ORR_TIME_END, &job, &error));
  g_assert_error (error, ORR_ERROR, ORR_ERROR_CANCELLED);
}

/* The camera starts on the side of the screen. */
static void
test_camera (void)
{
  g_autoptr (OrrProject) project = run (
      WALL CART (">" ROLLING ("1")) "<model name='screen' shape='box' position='5 -3 0' size='30 0.1 30'/>",
      5);
  g_autoptr (OrrCollisions) results = find (project, 1);
  const OrrCollision *contact = orr_collisions_get (results, 0);
  guint32 actors[2];
  OrrCamera camera;
  OrrVec eye;

  orr_player_seek (project, contact->begin);
  g_assert_true (orr_collision_find_actors (contact, orr_project_get_stage (project), actors));
  camera = orr_collision_aim_camera (orr_project_get_frame (project), actors, ORR_CAMERA_DEFAULT);
  g_assert_cmpfloat (orr_vec_length (orr_vec_sub (camera.target, contact->point)), <, 0.01);
  g_assert_cmpfloat (orr_camera_get_view (&camera, 1, 1).eye.y, >, -3);
  eye = orr_camera_get_view (&camera, 1, 1).eye;
  g_assert_cmpuint (
      orr_frame_cast (orr_project_get_frame (project),
                      (OrrRay){ eye, orr_vec_normalize (orr_vec_sub ((OrrVec){ 4.4, 0, 0.5 }, eye)) })
          .actor,
      ==, actors[0]);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/collisions/passing-through", test_passing_through);
  g_test_add_func ("/collisions/no-tunnelling", test_no_tunnelling);
  g_test_add_func ("/collisions/turning", test_turning);
  g_test_add_func ("/collisions/cap", test_cap);
  g_test_add_func ("/collisions/one-for-two-bodies", test_one_for_two_bodies);
  g_test_add_func ("/collisions/made-models", test_made_models);
  g_test_add_func ("/collisions/carrying", test_carrying);
  g_test_add_func ("/collisions/log-jumps", test_log_jumps);
  g_test_add_func ("/collisions/log-states", test_log_states);
  g_test_add_func ("/collisions/log-flows", test_log_flows);
  g_test_add_func ("/collisions/agrees-with-frames", test_agrees_with_frames);
  g_test_add_func ("/collisions/agrees-with-run", test_agrees_with_run);
  g_test_add_func ("/collisions/cancel", test_cancel);
  g_test_add_func ("/collisions/camera", test_camera);
  return g_test_run ();
}
