#include "orr-window-private.h"

void
orr_window_init_couplings (OrrWindow *self)
{
}
