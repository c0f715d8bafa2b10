/* The values of the choices in machine.def, in the order in which their rows name them. */
#pragma once

enum {
  THREAD_CORE_SPARE,
  THREAD_CORE_SHARED
};

enum {
  RENDEZVOUS_CLEAR_TO_SEND,
  RENDEZVOUS_GET,
  RENDEZVOUS_OFFLOADED,
  RENDEZVOUS_PUSH
};

enum {
  NODE_TRANSFER_CPU,
  NODE_TRANSFER_DMA
};
