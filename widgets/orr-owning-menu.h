#pragma once

#include "orr-session.h"

/* In a shared world, starts @menu with what can be done about the selected model's owner. */
void orr_owning_menu_prepend (GMenu *menu, OrrSession *session);
