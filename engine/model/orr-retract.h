#pragma once

#include "model/orr-document.h"

/* Undoes the last step, which then cannot be redone. */
void orr_document_retract (OrrDocument *self);
