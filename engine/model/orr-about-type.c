#include "model/orr-about-type.h"

#include "model/orr-rows.h"

/* clang-format off */

static const OrrProperty about_rows[] = {
  SOURCE_ROWS,
  { "title", N_("Title"), N_("What the library calls it"), ORR_KIND_TEXT, .unset = N_("From its name") },
  { "group", N_("Group"), N_("The heading that it is listed under"), ORR_KIND_TEXT, .unset = N_("My Components") },
  { "help", N_("Description"), N_("What it does, in one line"), ORR_KIND_TEXT, .unset = N_("None") },
  { "rank", N_("Rank"), N_("Lower ones are listed first"), ORR_KIND_INTEGER, .min = -1e6, .max = 1e6, .step = 1 },
  { "source", N_("Copy of"), N_("The component of the library that it was copied from, and is updated from"),
    ORR_KIND_TEXT, .unset = N_("None") },
};

const OrrType orr_about_type = {
  "about", N_("Library Entry"), N_("Lists the definition that holds it in the library."), TABLE (about_rows),
};

/* clang-format on */
