/* The core's hooks for a survey. Only a link with -fhive-survey has them, and
 * sets the flag, which lies in read-only memory. */
#ifndef HIVE_CORE_SURVEY_H
#define HIVE_CORE_SURVEY_H

#include "context.h"
#include "report.h"

#define HIVE_SURVEY_HOOK __attribute__((weak, visibility("hidden")))

static inline bool hive_is_survey(void) {
  return __hive_image.flags & HIVE_IMAGE_SURVEY;
}

/* Called once the domains exist, before any thread has entered one. */
HIVE_SURVEY_HOOK void __hive_survey_start(void);

/* Sees every signal first. Returns true if it was the survey's own. */
HIVE_SURVEY_HOOK bool __hive_survey_signal(struct hive_signal_frame *frame);

/* Lists a violation, and returns true if the frame will now get past it. */
HIVE_SURVEY_HOOK bool __hive_survey_admit(struct hive_fault *fault,
                                          struct hive_signal_frame *frame,
                                          const struct hive_thread *thread);

#endif
