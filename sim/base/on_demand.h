/* Libraries that are loaded when first used. cmake/OnDemand.cmake declares them, and their
 * functions are called like any others. */
#pragma once

/* The address of a symbol in lib/fencepost/MODULE.so or in a library that it links. If that cannot
 * be loaded, the process ends with a message, as it would have at its start. */
void *on_demand_symbol(const char *module, const char *name);

/* Stands for a library's variable, which no stub can. */
#define ON_DEMAND_VARIABLE(module, name) (*(__typeof__(name) *) on_demand_symbol(#module, #name))
