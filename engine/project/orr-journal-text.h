#pragma once

#include "model/orr-document.h"

/* What a journal holds, in memory; docs/saving.md gives the format. */

typedef enum
{
  ORR_HOME_NONE, /* an untitled document */
  ORR_HOME_LOG,  /* it was started for a log or a model, and never saved */
  ORR_HOME_FILE
} OrrHome;

/* Whose journal it is. */
typedef struct
{
  OrrHome home;
  char *origin;
  guint64 fingerprint; /* of the document's file, as it was read or saved */
} OrrJournalHead;

/* The head, and all of @document. */
GString *orr_journal_text_new (const OrrJournalHead *head, const OrrDocument *document);
void orr_journal_text_append (GString *text, const GArray *changes, const char *label, OrrOrigin origin);

/* Moves the start of @text past the head. Messages call it @name. */
gboolean orr_journal_text_read_head (OrrSpan *text, const char *name, OrrJournalHead *head, GError **error);

/* The document after the last whole step, with the edits as its history. @text is left with what follows that
 * step. @n_misfits counts the changes that made no sense, and were passed over. */
OrrDocument *orr_journal_text_replay (OrrSpan *text, const char *name, guint *n_misfits, GError **error);

void orr_journal_head_clear (OrrJournalHead *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (OrrJournalHead, orr_journal_head_clear)
