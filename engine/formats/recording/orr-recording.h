#pragma once

#include "base/orr-problems.h"
#include "sim/orr-sim.h"

/* A run as a file: the document, the inputs and the trace; see docs/file-format.md. */

#define ORR_RECORDING_EXTENSION ".orrun"
#define ORR_RECORDING_VERSION 1

/* @trace is a run of @document with @inputs, which may be NULL. The file is replaced atomically. */
gboolean orr_recording_write (const char *path, const OrrDocument *document, const GArray *inputs,
                              const OrrTrace *trace, OrrJob *job, GError **error);

/* Whether @path starts as a recording does. */
gboolean orr_recording_sniff (const char *path);

/* The document alone, which is quick. */
OrrDocument *orr_recording_read_document (const char *path, GPtrArray *problems, GError **error);

/* The rest. It sets @inputs (OrrInput) unless it fails. */
OrrTrace *orr_recording_read_run (const char *path, GArray **inputs, OrrJob *job, GError **error);
