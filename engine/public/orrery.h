#pragma once

/* liborrery runs Orrery documents from a C program. Compile with `pkg-config --cflags --libs orrery`.
 *
 * Later versions only add functions, values of enumerations, and members at the end of the structs that begin
 * with their size. Text is UTF-8. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* clang-format off */
#ifdef __cplusplus
#define ORRERY_BEGIN_DECLS extern "C" {
#define ORRERY_END_DECLS }
#else
#define ORRERY_BEGIN_DECLS
#define ORRERY_END_DECLS
#endif
/* clang-format on */

ORRERY_BEGIN_DECLS

/* Simulated time, in nanoseconds. */
typedef int64_t OrreryTime;

#define ORRERY_SECOND INT64_C (1000000000)
#define ORRERY_NEVER INT64_MAX

/* Such as "0.1.0". */
const char *orrery_version (void);

/* Running a document. An Orrery belongs to one thread at a time, and shares nothing with another. A function
 * that returns false leaves the reason in orrery_error(). Text that is returned lasts until the next call on
 * that Orrery.
 *
 * A model is named by its path, such as "line[2]/pusher", or by any end of it that is unique; NULL is the
 * whole scene. */
typedef struct Orrery Orrery;

typedef enum
{
  ORRERY_ENDING_NONE,   /* there is more to come */
  ORRERY_ENDING_UNTIL,  /* the document's own end */
  ORRERY_ENDING_QUIET,  /* nothing is due */
  ORRERY_ENDING_BUDGET, /* the recording is full */
  ORRERY_ENDING_DEADLOCK,
  ORRERY_ENDING_LOOP, /* in zero time, or Zeno's */
  ORRERY_ENDING_FAULT,
  ORRERY_ENDING_CONTACT /* two solids met, in a document that stops at that */
} OrreryEnding;

Orrery *orrery_new (void);
void orrery_free (Orrery *self);
const char *orrery_error (const Orrery *self);

/* Each of these five puts the run back to its start. None changes the file. */
bool orrery_load (Orrery *self, const char *path);
/* As --set NAME=VALUE does. */
bool orrery_set (Orrery *self, const char *name, const char *value);
bool orrery_set_seed (Orrery *self, uint64_t seed);
/* For orrery_save_recording(). It is off at first. */
bool orrery_set_recording (Orrery *self, bool records);
/* Also forgets what was injected. */
void orrery_reset (Orrery *self);

/* Takes every step up to and at @until; ORRERY_NEVER goes on to an ending. False if the document cannot be
 * run, or a fault of the model or orrery_stop() ended the call early. */
bool orrery_run (Orrery *self, OrreryTime until);
/* The same, but @time may also be in the past. */
bool orrery_seek (Orrery *self, OrreryTime time);
/* Makes the run or seek that is under way return soon. Any thread, or a signal handler, may call this. */
void orrery_stop (Orrery *self);
/* Has @value, an expression such as "3" or "(1, 0, 0)", arrive on an input at @time, which is not in the
 * past. */
bool orrery_inject (Orrery *self, OrreryTime time, const char *model, const char *port, const char *value);

/* Writes the run so far as an .orrun file, which Orrery plays without the plugins. */
bool orrery_save_recording (Orrery *self, const char *path);

OrreryTime orrery_time (const Orrery *self);
OrreryEnding orrery_ending (const Orrery *self);
uint64_t orrery_transitions (const Orrery *self);

/* The present value of an expression in a model, such as "count", "state" or "where(self)". Any value can be
 * read as text, which is NULL on failure. */
bool orrery_read_number (Orrery *self, const char *model, const char *expression, double *number);
bool orrery_read_vector (Orrery *self, const char *model, const char *expression, double vector[3]);
const char *orrery_read_text (Orrery *self, const char *model, const char *expression);

/* The names of the document's results, from 0; NULL after the last. They last until the next load or set. */
const char *orrery_result_name (Orrery *self, size_t index);
bool orrery_read_result (Orrery *self, const char *name, double *number);

/* Atomic models in C. A model of the document whose "plugin" is the registered name behaves as its functions
 * say. */
typedef struct OrreryModel OrreryModel;
typedef struct OrreryMessage OrreryMessage;

/* Each model has @state_size bytes of state, zeroed before start(). What returns a time gives the time
 * advance: from 0 to ORRERY_NEVER. Any function may be NULL: start() and internal() then leave the model
 * passive, external() ignores the bag, and confluent() is the two transitions in the document's order. */
typedef struct
{
  size_t size; /* sizeof (OrreryAtomic) */
  size_t state_size;
  OrreryTime (*start) (OrreryModel *model, void *state);
  void (*output) (OrreryModel *model, void *state);
  OrreryTime (*internal) (OrreryModel *model, void *state);
  OrreryTime (*external) (OrreryModel *model, void *state, OrreryTime elapsed, const OrreryMessage *bag);
  OrreryTime (*confluent) (OrreryModel *model, void *state, const OrreryMessage *bag);
  void (*finish) (OrreryModel *model, void *state); /* it is destroyed, or the run is thrown away */
} OrreryAtomic;

/* @atomic is copied. This puts the run back to its start. */
bool orrery_register_atomic (Orrery *self, const char *name, const OrreryAtomic *atomic, void *data);

/* The rest of this part is for those functions alone, though finish() can no longer read or write. What is
 * asked for wrongly stops the run with a fault. */

/* What it was registered with. */
void *orrery_model_data (const OrreryModel *model);
OrreryTime orrery_model_time (const OrreryModel *model);
/* The number of a port. Inputs and outputs are counted apart, from 0, in the order of their declaration. */
int orrery_model_input (OrreryModel *model, const char *name);
int orrery_model_output (OrreryModel *model, const char *name);
/* An expression in the model, such as a parameter or "index". */
double orrery_model_read (OrreryModel *model, const char *expression);
/* Sets one of the model's variables, which results, labels and other models can read. */
void orrery_model_write (OrreryModel *model, const char *variable, double number);
/* Between 0 and 1, and never either, from the model's own seeded stream. */
double orrery_model_random (OrreryModel *model);
void orrery_model_fail (OrreryModel *model, const char *cause);

/* Only in output(). */
void orrery_send_number (OrreryModel *model, int port, double number);
void orrery_send_vector (OrreryModel *model, int port, const double vector[3]);
void orrery_send_text (OrreryModel *model, int port, const char *text);
/* Sends the value of a message of any kind, such as a record or a model. */
void orrery_send_message (OrreryModel *model, int port, const OrreryMessage *message);

/* A bag is its first message, and lasts for the transition. NULL after the last. */
const OrreryMessage *orrery_message_next (const OrreryMessage *message);
int orrery_message_port (const OrreryMessage *message);
/* NaN if it is no number or boolean. */
double orrery_message_number (const OrreryMessage *message);
/* False if it is no vector. */
bool orrery_message_vector (const OrreryMessage *message, double vector[3]);
/* Writes any value as text, as snprintf() would. */
size_t orrery_message_text (const OrreryMessage *message, char *buffer, size_t size);
/* A copy that lasts until it is freed, at the latest in finish(). */
OrreryMessage *orrery_message_copy (const OrreryMessage *message);
void orrery_message_free (OrreryMessage *message);

/* Local controllers in C. A controller of the document whose "plugin" is the registered name moves as its
 * functions say. Joints are in degrees or metres, and time is in seconds. */

/* What a machine asked for with move(). */
typedef struct
{
  size_t size;    /* of the library's version of this struct */
  int dimensions; /* 1 or 3 */
  double from[3]; /* where it was then */
  double rate[3]; /* and how fast it was going */
  double goal[3];
  double seconds; /* the time that it was given, or 0 */
  double speed;   /* the controller's property */
} OrreryMove;

/* Either plan() and follow(), or accelerate(). They are called for any time, in any order, and must depend on
 * their arguments alone. */
typedef struct
{
  size_t size; /* sizeof (OrreryController) */
  /* How long the move takes. It has then arrived. */
  double (*plan) (const OrreryMove *move, void *data);
  /* Where it is, from 0 to @duration. */
  void (*follow) (const OrreryMove *move, double elapsed, double duration, double *value, void *data);
  /* A law of motion, which Orrery integrates. It has arrived once it rests at the goal. */
  void (*accelerate) (const OrreryMove *move, double elapsed, const double *value, const double *rate,
                      double *acceleration, void *data);
} OrreryController;

/* @controller is copied. This puts the run back to its start. */
bool orrery_register_controller (Orrery *self, const char *name, const OrreryController *controller,
                                 void *data);

ORRERY_END_DECLS
