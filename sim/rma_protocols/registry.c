#include "sim/rma_protocols/registry.h"

#define DECLARE_PROTOCOL(name, protocol) extern const Protocol protocol;
#define ADDRESS(name, protocol) &(protocol),

const Protocol *
registry_lock(const Settings *settings)
{
  RMA_LOCKS(DECLARE_PROTOCOL)
  static const Protocol *const locks[] = {RMA_LOCKS(ADDRESS)};
  return locks[settings->rma_lock];
}

const Protocol *
registry_fence(const Settings *settings)
{
  RMA_FENCES(DECLARE_PROTOCOL)
  static const Protocol *const fences[] = {RMA_FENCES(ADDRESS)};
  return fences[settings->rma_fence];
}

#define DECLARE_ROUTE(name, route) extern const RmaRoute route;

const RmaRoute *
registry_transfer(const Settings *settings)
{
  RMA_TRANSFERS(DECLARE_ROUTE)
  static const RmaRoute *const routes[] = {RMA_TRANSFERS(ADDRESS)};
  return routes[settings->rma_transfer];
}

const RmaRoute *
registry_accumulate(const Settings *settings)
{
  RMA_ACCUMULATES(DECLARE_ROUTE)
  static const RmaRoute *const routes[] = {RMA_ACCUMULATES(ADDRESS)};
  return routes[settings->rma_accumulate];
}
