#include "orr-tree-edits.h"

void
orr_session_finish_edit (OrrSession *session, const OrrTreeEdit *edit, const GError *error)
{
  if (error || edit->note)
    orr_session_notify (session, "%s", error ? error->message : edit->note);
  if (!error && edit->result)
    orr_session_select_all (session, edit->result);
}
