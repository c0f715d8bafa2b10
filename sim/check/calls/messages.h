/* Point-to-point messages: their buffers and types, and the order that they make. */
#pragma once

#include "sim/check/state.h"

void messages_on_start(Checker *checker, const Event *event);
void messages_on_cancel(Checker *checker, const Event *event);
void messages_on_match(Checker *checker, const Event *event);
void messages_warn_of_unreceived(Checker *checker);
