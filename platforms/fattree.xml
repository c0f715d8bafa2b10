<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<!-- A two-level fat tree of 32 hosts with full bisection.

     topo_parameters has four fields, each with one number per level, from the hosts up:
       2      levels of switches
       8,4    children of a switch: 8 hosts on each leaf, 4 leaves on each spine
       1,8    parents of a node: a host has 1 leaf, a leaf has 8 spines
       1,1    parallel links to each parent
     The radical numbers the hosts, and must list 8 x 4 of them.

     Links carry 100 Gbit/s each way. A route has 2 links within a leaf and 4 between leaves. -->
<platform version="4.1">
  <cluster id="fattree" prefix="node-" suffix="" radical="0-31" speed="1Gf"
           topology="FAT_TREE" topo_parameters="2;8,4;1,8;1,1"
           bw="12.5GBps" lat="125ns" sharing_policy="SPLITDUPLEX"/>
</platform>
