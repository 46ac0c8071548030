#pragma once

#include "base/orr-job.h"

/* A program that is fed through a pipe and writes a file. No call waits for it longer than its patience, or
 * past a cancel. Use it from one thread at a time, and free it on the one that made it. */
typedef struct _OrrEncoder OrrEncoder;

typedef enum
{
  ORR_ENCODER_WELL,
  ORR_ENCODER_CANCELLED,
  ORR_ENCODER_HUNG,   /* for all of its patience, it took nothing and wrote nothing */
  ORR_ENCODER_QUIT,   /* without complaint, but before it had taken everything */
  ORR_ENCODER_FAILED, /* its status says how */
} OrrEncoderState;

/* @arguments start with the program's path. It is to write @path. @patience is in seconds. */
OrrEncoder *orr_encoder_new (const char *const *arguments, const char *path, double patience,
                             const OrrJob *job, GError **error);

/* Ends it if need be, with whatever it has started. */
void orr_encoder_free (OrrEncoder *self);

/* The calling thread must have blocked SIGPIPE. */
OrrEncoderState orr_encoder_feed (OrrEncoder *self, gconstpointer data, gsize size);

/* Ends its input, and waits for it to end. */
OrrEncoderState orr_encoder_finish (OrrEncoder *self);

/* Of one that has failed: “exit status 1”, or the name of a signal. */
char *orr_encoder_describe_status (const OrrEncoder *self);

/* The last lines that it printed, as one line of plain text. It may be empty. */
char *orr_encoder_dup_last_words (const OrrEncoder *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrEncoder, orr_encoder_free)
