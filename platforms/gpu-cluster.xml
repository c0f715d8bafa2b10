<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<!-- 32 nodes of 8 GPUs, with a 400 Gbit/s NIC for each GPU on a rail-optimised fat tree.

     A rank is a GPU, so run it with 8 ranks per node. The properties are the settings of
     gpu-cluster.ini, which gives their sources and makes such a cluster of any fat tree shape. -->
<platform version="4.1">
  <cluster id="gpu-cluster" prefix="node-" suffix="" radical="0-31" speed="1Gf"
           topology="FAT_TREE" topo_parameters="2;16,2;1,16;1,1"
           bw="50GBps" lat="250ns" sharing_policy="SPLITDUPLEX">
    <prop id="node.nics" value="8"/>
    <prop id="node.rails" value="rail-optimised"/>
    <prop id="node.transfer" value="dma"/>
    <prop id="node.bandwidth" value="450GB/s"/>
    <prop id="node.latency" value="700ns"/>
    <prop id="node.memory_bandwidth" value="inf"/>
    <prop id="host.copy" value="1500GB/s"/>
    <prop id="host.reduce" value="1000GB/s"/>
    <prop id="p2p.rendezvous" value="get"/>
  </cluster>
</platform>
