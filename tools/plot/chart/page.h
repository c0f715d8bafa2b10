/* Laying a chart out. */
#pragma once

#include "tools/plot/chart/geometry.h"

/* The chart has passed chart_check, and outlasts the page. */
Page *page_new(const Chart *chart);
void page_free(Page *page);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Page, page_free)
