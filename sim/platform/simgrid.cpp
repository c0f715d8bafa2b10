#include "sim/platform/simgrid.h"

#include <simgrid/s4u/Comm.hpp>
#include <simgrid/s4u/Engine.hpp>
#include <simgrid/s4u/Host.hpp>
#include <simgrid/s4u/Link.hpp>
#include <simgrid/s4u/NetZone.hpp>
#include <simgrid/version.h>

#include <csignal>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace s4u = simgrid::s4u;

namespace
{

struct Flow {
  s4u::CommPtr comm;
  gpointer owner;
};

struct Kernel {
  s4u::Engine *engine;
  /* The engine's own look-up tries every zone. */
  std::unordered_map<std::string_view, s4u::Host *> host_by_name;
  std::vector<s4u::Host *> hosts;
  std::vector<s4u::Link *> links, route;
  std::unordered_set<guint64> routed_pairs;
  std::vector<Flow *> ended;
  std::set<s4u::Activity *> vetoed;
};

/* Never destroyed: tearing down a large platform takes longer than most runs. */
Kernel *kernel;

/* Plain max-min sharing, without TCP's corrections. A latency factor of zero starts each flow at
 * once, and also gives flows equal shares, where SimGrid would weigh them by their latencies. The
 * precision is below half of our picosecond. */
const char *const options[] = {
    "fencepost",
    "--log=root.thres:critical",
    "--log=no_loc",
    "--cfg=network/model:CM02",
    "--cfg=network/latency-factor:0",
    "--cfg=network/bandwidth-factor:1",
    "--cfg=network/weight-S:0",
    "--cfg=network/TCP-gamma:0",
    "--cfg=network/crosstraffic:0",
#if SIMGRID_VERSION >= 33400
    "--cfg=precision/timing:4e-13",
    "--cfg=precision/work-amount:1e-9",
#else
    "--cfg=surf/precision:4e-13",
    "--cfg=maxmin/precision:1e-9",
#endif
    "--cfg=debug/clean-atexit:no",
};

/* SimGrid takes these signals for reports about its actors, and ranks are not its actors. */
class SignalKeeper
{
  static constexpr int signals[] = {SIGINT, SIGSEGV, SIGBUS};
  struct sigaction actions[std::size(signals)];
  stack_t stack;

public:
  SignalKeeper()
  {
    sigaltstack(nullptr, &stack);
    for (size_t i = 0; i < std::size(signals); i++)
      sigaction(signals[i], nullptr, &actions[i]);
  }

  ~SignalKeeper()
  {
    sigaltstack(&stack, nullptr);
    for (size_t i = 0; i < std::size(signals); i++)
      sigaction(signals[i], &actions[i], nullptr);
  }
};

s4u::Engine *
start_engine()
{
  static std::vector<std::string> words(std::begin(options), std::end(options));
  static std::vector<char *> argv(words.size() + 1);
  int argc = 0;
  for (std::string &word : words)
    argv[argc++] = word.data();

  const SignalKeeper keeper;
  return new s4u::Engine(&argc, argv.data());
}

void
number_links()
{
  for (s4u::Link *link : kernel->engine->get_all_links()) {
    if (link->get_name() != "__loopback__") {
      link->set_data(GSIZE_TO_POINTER(kernel->links.size()));
      kernel->links.push_back(link);
    }
  }
}

} // namespace

char *
simgrid_load(const char *path)
{
  if (kernel != nullptr)
    return g_strdup("a process can load only one platform");
  kernel = new Kernel{};
  try {
    kernel->engine = start_engine();
    kernel->engine->load_platform(path);
    kernel->engine->seal_platform();
  } catch (const std::exception &problem) {
    return g_strdup(problem.what());
  }
  for (s4u::Host *host : kernel->engine->get_all_hosts())
    kernel->host_by_name[host->get_cname()] = host;
  number_links();
  kernel->engine->track_vetoed_activities(&kernel->vetoed);
  s4u::Comm::on_completion_cb([](const s4u::Activity &comm) {
    kernel->ended.push_back(dynamic_cast<const s4u::Comm &>(comm).get_data<Flow>());
  });
  return nullptr;
}

void
simgrid_number_host(const char *name)
{
  kernel->hosts.push_back(kernel->host_by_name.at(name));
}

int
simgrid_link_count(void)
{
  return static_cast<int>(kernel->links.size());
}

SimgridLink
simgrid_link(int link)
{
  const s4u::Link *found = kernel->links[link];
  return {found->get_cname(), found->get_latency(), found->get_bandwidth(),
          found->get_sharing_policy() == s4u::Link::SharingPolicy::FATPIPE};
}

void
simgrid_set_bandwidth(int link, double bandwidth)
{
  kernel->links[link]->set_bandwidth(bandwidth);
}

double
simgrid_route(int source, int target, GArray *links)
{
  double latency = 0;
  kernel->route.clear();
  try {
    kernel->hosts[source]->route_to(kernel->hosts[target], kernel->route, &latency);
  } catch (const std::exception &) {
    return 0;
  }
  for (const s4u::Link *link : kernel->route) {
    const guint32 number = GPOINTER_TO_SIZE(link->get_data<void>());
    g_array_append_val(links, number);
    latency -= link->get_latency();
  }
  return latency;
}

void
simgrid_add_route(int source, int target, const guint32 *links, int length)
{
  if (!kernel->routed_pairs.insert(static_cast<guint64>(source) << 32 | target).second)
    return;
  std::vector<s4u::LinkInRoute> route;
  route.reserve(length);
  for (int i = 0; i < length; i++)
    route.emplace_back(kernel->links[links[i]]);
  /* The one kind of route that a sealed zone still takes. */
  const s4u::Host *from = kernel->hosts[source], *to = kernel->hosts[target];
  from->get_englobing_zone()->add_bypass_route(from->get_netpoint(), to->get_netpoint(), nullptr,
                                               nullptr, route);
}

double
simgrid_clock(void)
{
  return s4u::Engine::get_clock();
}

void
simgrid_start_flow(int source, int target, guint64 bytes, gpointer flow)
{
  s4u::CommPtr comm = s4u::Comm::sendto_async(kernel->hosts[source], kernel->hosts[target], bytes);
  comm->set_data(new Flow{comm, flow});
}

void
simgrid_step(double limit, GPtrArray *ended)
{
  /* The engine returns after one step while it has a vetoed activity to show. Left alone, it would
   * run on past the ends of flows, and stop anywhere within 10 us of the limit. */
  kernel->vetoed = {nullptr};
  kernel->engine->run_until(limit);
  for (Flow *flow : kernel->ended) {
    g_ptr_array_add(ended, flow->owner);
    delete flow;
  }
  kernel->ended.clear();
}
