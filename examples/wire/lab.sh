#!/bin/sh
# Run a command in a private network with two planes, each a veth pair: test0 and test1 here, and nic0 and nic1 in
# the namespace `card`. It needs no root, touches no real interface, and is gone when the command ends.
set -eu
PATH=$PATH:/usr/sbin:/sbin
if [ -z "${IN_LAB:-}" ]; then
  if ! unshare --map-root-user --net --mount mount -t tmpfs none /run; then
    echo "lab.sh: this system does not let you make a private network, which needs a user namespace." >&2
    echo "Run this with sudo, or allow user namespaces. On Ubuntu 24.04, until the next reboot:" >&2
    echo "  sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0" >&2
    exit 2
  fi
  IN_LAB=1 exec unshare --map-root-user --net --mount sh "$0" "$@"
fi
mount -t tmpfs none /run
ip link set lo up
ip netns add card
for plane in 0 1; do
  ip link add "test$plane" mtu 9000 type veth peer name "nic$plane" mtu 9000 netns card
  ip link set "test$plane" up
  ip -netns card link set "nic$plane" up
done
exec "$@"
