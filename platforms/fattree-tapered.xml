<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<!-- A two-level fat tree of 32 hosts, tapered 4:1.

     Like fattree.xml, but each leaf has 2 links up for its 8 hosts, so traffic that leaves a leaf
     gets a quarter of the hosts' bandwidth. In topo_parameters:
       2      levels of switches
       8,4    children of a switch: 8 hosts on each leaf, 4 leaves on each spine
       1,2    parents of a node: a host has 1 leaf, a leaf has 2 spines
       1,1    parallel links to each parent -->
<platform version="4.1">
  <cluster id="fattree" prefix="node-" suffix="" radical="0-31" speed="1Gf"
           topology="FAT_TREE" topo_parameters="2;8,4;1,2;1,1"
           bw="12.5GBps" lat="125ns" sharing_policy="SPLITDUPLEX"/>
</platform>
