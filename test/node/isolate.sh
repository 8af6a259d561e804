#!/usr/bin/env bash
# Runs a program in network, mount and process namespaces of its own, laid out for a node: no packet leaves, and no
# process outlives it. Start it with make e2e.
set -euo pipefail

if [ -z "${PHASELINE_NODE_ADDRESS:-}" ]; then
  [ "$(id -u)" = 0 ] || { echo "A node needs root." >&2; exit 1; }
  for program in unshare ip nft containerd ctr runc busybox nginx curl /usr/lib/cni/bridge; do
    command -v "$program" >/dev/null && continue
    echo "$program is missing. On Debian or Ubuntu: apt-get install containerd runc containernetworking-plugins" \
      "iproute2 iptables nftables busybox-static nginx curl" >&2
    exit 1
  done

  # Control groups have no namespace that ends with the run, so the new ones are removed by hand.
  groups() { find /sys/fs/cgroup -type d -path '*/k8s.io*' | sort -r; }
  before=$(groups)
  TMPDIR=$(mktemp -d)
  trap 'rm -rf "$TMPDIR"; groups | grep -vxF "$before" | xargs -r rmdir --ignore-fail-on-non-empty || true' EXIT
  TMPDIR=$TMPDIR PHASELINE_NODE_ADDRESS=192.0.2.1 unshare --net --mount --pid --fork --mount-proc --kill-child "$0" "$@"
  exit
fi

[ $$ = 1 ] || { echo "Unset PHASELINE_NODE_ADDRESS: these are not new namespaces." >&2; exit 1; }

mount --make-rshared /
mount -t tmpfs tmpfs /run
mount -t tmpfs tmpfs /var/log
# Some paths under /var/lib cannot be configured, and a checkout may be there too.
mkdir /run/upper /run/work
mount -t overlay overlay -o lowerdir=/var/lib,upperdir=/run/upper,workdir=/run/work /var/lib
# The kubelet would change these for the whole machine, so it gets copies.
for setting in /proc/sys/kernel/{panic,panic_on_oops,keys/root_maxkeys,keys/root_maxbytes} /proc/sys/vm/{overcommit_memory,panic_on_oom}; do
  cat "$setting" >"/run/${setting##*/}"
  mount --bind "/run/${setting##*/}" "$setting"
done

ip link set lo up
ip link add node type veth peer name nowhere
ip address add "$PHASELINE_NODE_ADDRESS/24" dev node
ip link set node up
ip link set nowhere up
# A packet for a Service needs a route before it is rewritten.
ip route add default dev node

# With no exec, this shell stays process 1 and reaps the orphans.
"$@"
exit
