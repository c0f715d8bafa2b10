<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<!-- A dragonfly of 64 hosts in 4 groups.

     topo_parameters has four fields. The second number of a pair multiplies a link's bandwidth.
       4,1    groups, and the global link between each two of them
       1,1    chassis in a group, and the links between them
       4,1    routers in a chassis, and the link between each two of them
       4      hosts on a router
     Router g of a group holds its link to group g, so this form needs at least as many routers in
     a chassis as there are groups. The shape dragonfly:HxRxG has no such limit.

     Links carry 100 Gbit/s each way. A minimal route has at most 5 links. -->
<platform version="4.1">
  <cluster id="dragonfly" prefix="node-" suffix="" radical="0-63" speed="1Gf"
           topology="DRAGONFLY" topo_parameters="4,1;1,1;4,1;4"
           bw="12.5GBps" lat="125ns" sharing_policy="SPLITDUPLEX"/>
</platform>
