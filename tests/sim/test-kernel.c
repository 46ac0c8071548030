#include "orr-test.h"
#include "sim/orr-kernel.h"

#define MAX_TOYS 64

typedef struct _Toy Toy;

typedef struct
{
  OrrKernel *kernel;
  GString *log; /* or NULL */
  Toy *toys;
} Bench;

/* It sends on its one output whenever it is due. */
struct _Toy
{
  guint32 number;
  OrrTime after_step, after_input;
  int fuel; /* after this many steps it is passive; 0 for no limit */
  void (*on_output) (Bench *bench, Toy *self);
  int heard;
};

static void
note (Bench *bench, const Toy *toy, char what)
{
  if (bench->log)
    g_string_append_printf (bench->log, "%s%u%c", bench->log->len ? " " : "", toy->number, what);
}

static void
give_output (gpointer state, gpointer data)
{
  Toy *toy = state;

  note (data, toy, '!');
  orr_kernel_send (((Bench *) data)->kernel, 0, orr_expr_integer (toy->number));
  if (toy->on_output)
    toy->on_output (data, toy);
}

static OrrTime
step (gpointer state, gpointer data)
{
  Toy *toy = state;

  note (data, toy, '*');
  return toy->fuel > 0 && --toy->fuel == 0 ? ORR_NEVER : toy->after_step;
}

static OrrTime
receive (gpointer state, gpointer data, OrrTime elapsed, const OrrMessage *bag)
{
  for (; bag; bag = orr_message_next (bag), ((Toy *) state)->heard++)
    note (data, state, '?');
  return ((Toy *) state)->after_input;
}

static const OrrDynamics dynamics = { give_output, step, receive };

static void
bench_init (Bench *self, gboolean is_parallel, guint32 count)
{
  *self = (Bench){ orr_kernel_new (is_parallel, &(OrrKernelHooks){ .data = self }), g_string_new (NULL),
                   g_new (Toy, count) };
  orr_kernel_add_models (self->kernel, count, NULL);
  for (guint32 i = 0; i < count; i++)
    {
      self->toys[i] = (Toy){ i, ORR_NEVER, ORR_NEVER };
      orr_kernel_start (self->kernel, i, &dynamics, &self->toys[i]);
    }
}

static void
stop_logging (Bench *self)
{
  if (self->log)
    g_string_free (g_steal_pointer (&self->log), TRUE);
}

static void
bench_clear (Bench *self)
{
  orr_kernel_free (self->kernel);
  stop_logging (self);
  g_free (self->toys);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Bench, bench_clear)

/* To one model, or to two. */
static void
couple (Bench *self, guint32 from, guint32 to, guint32 also)
{
  OrrKernelRoute route =
      orr_kernel_add_route (self->kernel, (OrrTarget[]){ { to }, { also } }, also == ORR_NONE ? 1 : 2);

  orr_kernel_set_outputs (self->kernel, from, &route, 1);
}

static OrrKernelStatus
run (Bench *self)
{
  return orr_kernel_run (self->kernel, ORR_TIME_END, G_MAXUINT64);
}

/* Model 0 sends to model 1 just as that is due. */
static void
test_tie (void)
{
  for (int is_parallel = 0; is_parallel < 2; is_parallel++)
    {
      g_auto (Bench) bench;

      bench_init (&bench, is_parallel, 2);
      couple (&bench, 0, 1, ORR_NONE);
      orr_kernel_schedule (bench.kernel, 1, 5);
      orr_kernel_schedule (bench.kernel, 0, 5);
      g_assert_cmpint (orr_kernel_run (bench.kernel, 4, 100), ==, ORR_KERNEL_REACHED);
      g_assert_cmpint (run (&bench), ==, ORR_KERNEL_QUIET);
      g_assert_cmpstr (bench.log->str, ==, is_parallel ? "0! 1! 0* 1* 1?" : "0! 0* 1?");
      g_assert_cmpuint (orr_kernel_count_transitions (bench.kernel), ==, is_parallel ? 3 : 2);
    }
}

static void
test_post (void)
{
  for (int is_parallel = 0; is_parallel < 2; is_parallel++)
    {
      g_auto (Bench) bench;

      bench_init (&bench, is_parallel, 2);
      orr_kernel_schedule (bench.kernel, 0, 5);
      orr_kernel_advance (bench.kernel, 5);
      orr_kernel_post (bench.kernel, &(OrrTarget){ 1 }, 1, ORR_EXPR_NOTHING);
      run (&bench);
      g_assert_cmpstr (bench.log->str, ==, is_parallel ? "0! 0* 1?" : "1? 0! 0*");
      g_assert_cmpuint (orr_kernel_count_instant (bench.kernel), ==, is_parallel ? 1 : 2);
    }
}

static void
test_force (void)
{
  g_auto (Bench) bench;

  bench_init (&bench, TRUE, 2);
  orr_kernel_schedule (bench.kernel, 0, 0);
  orr_kernel_schedule (bench.kernel, 1, 9);
  g_assert_cmpint (orr_kernel_force (bench.kernel, 1), ==, ORR_KERNEL_BUSY);
  run (&bench);
  g_assert_cmpstr (bench.log->str, ==, "1! 1* 0! 0*");
  g_assert_cmpint (orr_kernel_get_time (bench.kernel), ==, 0);
}

static void
meddle (Bench *bench, Toy *self)
{
  orr_kernel_schedule (bench->kernel, 1, 7);
  orr_kernel_retire (bench->kernel, 2);
  orr_kernel_retire (bench->kernel, self->number);

  /* This moves the kernel's arrays. */
  orr_kernel_add_models (bench->kernel, 10000, NULL);
  orr_kernel_start (bench->kernel, 10000, &dynamics, &bench->toys[2]);
  orr_kernel_schedule (bench->kernel, 10000, 0);
}

static void
halt (Bench *bench, Toy *self)
{
  orr_kernel_halt (bench->kernel);
}

static void
test_changes_within_a_step (void)
{
  g_auto (Bench) bench;

  bench_init (&bench, TRUE, 4);
  couple (&bench, 0, 2, 3);
  bench.toys[0].on_output = meddle;
  bench.toys[1].on_output = halt;
  for (guint32 i = 0; i < 3; i++)
    orr_kernel_schedule (bench.kernel, i, 0);
  g_assert_cmpint (run (&bench), ==, ORR_KERNEL_HALTED);
  g_assert_cmpint (run (&bench), ==, ORR_KERNEL_HALTED);
  g_assert_cmpstr (bench.log->str, ==, "0! 3? 2! 2* 1!");
  g_assert_cmpint (orr_kernel_get_time (bench.kernel), ==, 7);
}

static guint32
find_earliest (const OrrTime *dues, guint32 count)
{
  guint32 earliest = 0;

  for (guint32 i = 1; i < count; i++)
    if (dues[i] < dues[earliest])
      earliest = i;
  return earliest;
}

/* Against a plain array. The models that take part are far apart, so that every level of the queue is used.
 */
static void
test_queue (void)
{
  const guint32 stride = 5003;
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);
  OrrTime dues[MAX_TOYS];
  g_auto (Bench) bench;

  bench_init (&bench, FALSE, MAX_TOYS * stride);
  for (guint i = 0; i < MAX_TOYS; i++)
    dues[i] = ORR_NEVER;
  for (guint round = 0; round < 20000; round++)
    {
      g_autofree char *expected = NULL;
      guint32 toy;

      for (int i = 0; i < 3; i++)
        {
          OrrTime delay = g_rand_int_range (dice, i == 2 ? 0 : -8, 40);

          toy = g_rand_int_range (dice, 0, MAX_TOYS);
          dues[toy] = delay < 0 ? ORR_NEVER : orr_kernel_get_time (bench.kernel) + delay;
          orr_kernel_schedule (bench.kernel, toy * stride, dues[toy]);
        }
      toy = find_earliest (dues, MAX_TOYS);
      expected = g_strdup_printf ("%u! %u*", toy * stride, toy * stride);
      g_string_truncate (bench.log, 0);
      orr_kernel_step (bench.kernel, ORR_TIME_END);
      g_assert_cmpstr (bench.log->str, ==, expected);
      g_assert_cmpint (orr_kernel_get_time (bench.kernel), ==, dues[toy]);
      dues[toy] = ORR_NEVER;
    }
}

static void
test_pending (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (2);
  g_autoptr (GArray) pending = NULL;
  OrrTime dues[MAX_TOYS];
  g_auto (Bench) bench;

  bench_init (&bench, FALSE, MAX_TOYS);
  for (guint32 i = 0; i < MAX_TOYS; i++)
    orr_kernel_schedule (bench.kernel, i, dues[i] = g_rand_int_range (dice, 0, 20));
  pending = orr_kernel_list_pending (bench.kernel, 9);
  g_assert_cmpuint (pending->len, ==, 9);
  for (guint i = 0; i < pending->len; i++)
    {
      guint32 toy = find_earliest (dues, MAX_TOYS);

      g_assert_cmpuint (g_array_index (pending, OrrDue, i).model, ==, toy);
      g_assert_cmpint (g_array_index (pending, OrrDue, i).time, ==, dues[toy]);
      dues[toy] = ORR_NEVER;
    }
}

/* 0 feeds the ring 3, 2, 4, which feeds 1. Only the ring is to blame. */
static void
test_loop (void)
{
  for (int is_parallel = 0; is_parallel < 2; is_parallel++)
    {
      static const guint32 next[] = { [3] = 2, [2] = 4, [4] = 3 };
      const GArray *cycle;
      g_auto (Bench) bench;

      bench_init (&bench, is_parallel, 5);
      stop_logging (&bench);
      orr_kernel_set_patience (bench.kernel, 10000);
      couple (&bench, 0, 3, ORR_NONE);
      couple (&bench, 3, 2, 1);
      couple (&bench, 2, 4, 1);
      couple (&bench, 4, 3, 1);
      for (guint i = 1; i < 5; i++)
        bench.toys[i].after_input = 0;
      orr_kernel_schedule (bench.kernel, 0, ORR_SECOND);
      g_assert_cmpint (orr_kernel_run (bench.kernel, ORR_TIME_END, 50), ==, ORR_KERNEL_BUSY);
      g_assert_cmpint (run (&bench), ==, ORR_KERNEL_LOOP);
      g_assert_cmpint (orr_kernel_get_time (bench.kernel), ==, ORR_SECOND);
      cycle = orr_kernel_get_cycle (bench.kernel);
      g_assert_cmpuint (cycle->len, ==, 3);
      for (guint i = 0; i < 3; i++)
        g_assert_cmpuint (next[g_array_index (cycle, guint32, i)], ==,
                          g_array_index (cycle, guint32, (i + 1) % 3));
    }
}

/* Model 0 answers each message, and hears each answer twice. */
static void
echo (Bench *bench, Toy *self)
{
  for (int i = 1; i < self->heard; i++)
    orr_kernel_send (bench->kernel, 0, ORR_EXPR_NOTHING);
  self->heard = 0;
}

static void
test_flood (void)
{
  g_auto (Bench) bench;

  bench_init (&bench, TRUE, 1);
  stop_logging (&bench);
  orr_kernel_set_patience (bench.kernel, 10000);
  couple (&bench, 0, 0, 0);
  bench.toys[0] = (Toy){ .on_output = echo };
  orr_kernel_schedule (bench.kernel, 0, 0);
  g_assert_cmpint (run (&bench), ==, ORR_KERNEL_FLOOD);
  g_assert_cmpuint (orr_kernel_count_instant (bench.kernel), ==, 14);
  g_assert_cmpuint (orr_kernel_get_cycle (bench.kernel)->len, ==, 1);
}

static void
test_long_instant (void)
{
  g_auto (Bench) bench;

  bench_init (&bench, FALSE, 1);
  stop_logging (&bench);
  bench.toys[0].after_step = 0;
  bench.toys[0].fuel = 1000000;
  orr_kernel_schedule (bench.kernel, 0, 0);
  g_assert_cmpint (run (&bench), ==, ORR_KERNEL_QUIET);
  g_assert_cmpuint (orr_kernel_count_instant (bench.kernel), ==, 1000000);
}

static void
round_down (Bench *bench, Toy *self)
{
  self->after_step = self->after_step * 9 / 10;
}

static void
round_up (Bench *bench, Toy *self)
{
  self->after_step = (self->after_step * 9 + 9) / 10;
}

/* Delays of 1 s, 0.9 s, 0.81 s … add up to 10 s. */
static void
test_zeno (void)
{
  for (int crawls = 0; crawls < 2; crawls++)
    {
      g_auto (Bench) bench;

      bench_init (&bench, FALSE, 2);
      stop_logging (&bench);
      orr_kernel_set_patience (bench.kernel, 10000);
      bench.toys[1] = (Toy){ 1, ORR_SECOND, .on_output = crawls ? round_up : round_down };
      orr_kernel_schedule (bench.kernel, 1, ORR_SECOND);
      g_assert_cmpint (run (&bench), ==, ORR_KERNEL_ZENO);
      g_assert_cmpfloat_with_epsilon ((double) orr_kernel_get_time (bench.kernel), 10.0 * ORR_SECOND,
                                      5.0 * ORR_MILLISECOND);
      g_assert_cmpuint (orr_kernel_get_cycle (bench.kernel)->len, ==, 1);
      g_assert_cmpuint (g_array_index (orr_kernel_get_cycle (bench.kernel), guint32, 0), ==, 1);
    }
}

/* A gigahertz clock that is switched on after a second is no Zeno run. */
static void
test_fast_clock (void)
{
  g_auto (Bench) bench;

  bench_init (&bench, FALSE, 1);
  stop_logging (&bench);
  orr_kernel_set_patience (bench.kernel, 10000);
  bench.toys[0].after_step = 1;
  orr_kernel_schedule (bench.kernel, 0, ORR_SECOND);
  g_assert_cmpint (orr_kernel_run (bench.kernel, ORR_SECOND + 500000, G_MAXUINT64), ==, ORR_KERNEL_REACHED);
}

static void
test_end_of_time (void)
{
  g_auto (Bench) bench;

  bench_init (&bench, FALSE, 1);
  bench.toys[0].after_step = ORR_TIME_MAX;
  orr_kernel_schedule (bench.kernel, 0, ORR_TIME_MAX);
  g_assert_cmpint (run (&bench), ==, ORR_KERNEL_QUIET);
  g_assert_cmpstr (bench.log->str, ==, "0! 0*");
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_func ("/kernel/tie", test_tie);
  g_test_add_func ("/kernel/post", test_post);
  g_test_add_func ("/kernel/force", test_force);
  g_test_add_func ("/kernel/changes-within-a-step", test_changes_within_a_step);
  g_test_add_func ("/kernel/queue", test_queue);
  g_test_add_func ("/kernel/pending", test_pending);
  g_test_add_func ("/kernel/loop", test_loop);
  g_test_add_func ("/kernel/flood", test_flood);
  g_test_add_func ("/kernel/long-instant", test_long_instant);
  g_test_add_func ("/kernel/zeno", test_zeno);
  g_test_add_func ("/kernel/fast-clock", test_fast_clock);
  g_test_add_func ("/kernel/end-of-time", test_end_of_time);
  return g_test_run ();
}
