#!/bin/busybox sh
# The guest's first and only program. The agent gives the port its addresses and neighbours.
/bin/busybox --install -s /bin
mount -t proc proc /proc
mount -t sysfs sys /sys
mount -t devtmpfs dev /dev
for module in /modules/*; do insmod "$module"; done
echo 0 > /proc/sys/net/ipv6/conf/eth0/accept_dad
echo 0 > /proc/sys/net/ipv6/conf/eth0/router_solicitations
ip link set lo up
ip link set eth0 mtu 9000 up
/bin/rdma link add rxe0 type rxe netdev eth0
until port=$(ls /dev/vport*p1 2>/dev/null); do usleep 10000; done
/bin/agent rxe0 <>"$port" >&0
poweroff -f
