<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<!-- A 4x4x4 torus of 64 hosts.

     topo_parameters gives the sides, with commas. Host x + 4y + 16z is at (x, y, z) and has a link
     to each of its six neighbours; there are no switches. A route corrects x, then y, then z, each
     the shorter way round, so it has at most 6 links.

     Links carry 100 Gbit/s each way. -->
<platform version="4.1">
  <cluster id="torus" prefix="node-" suffix="" radical="0-63" speed="1Gf"
           topology="TORUS" topo_parameters="4,4,4"
           bw="12.5GBps" lat="125ns" sharing_policy="SPLITDUPLEX"/>
</platform>
