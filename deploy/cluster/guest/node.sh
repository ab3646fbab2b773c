# Makes the guest a Kubernetes node. The addresses are those of qemu's private network.
modprobe -a virtio_net overlay br_netfilter nf_conntrack
ip address add 10.0.2.15/24 dev eth0
ip link set eth0 up
ip route add default via 10.0.2.2
echo 1 >/proc/sys/net/ipv4/ip_forward
: >/etc/resolv.conf
install -D pods.conflist /etc/cni/net.d/pods.conflist
# Root owns them, so a pod can write there only if its fsGroup works.
mkdir -p /volumes/0 /volumes/1

# The emulator forgets much at each change of process, so make those, and Go's chores, rare.
mount -t debugfs none /sys/kernel/debug
echo 30000000 >/sys/kernel/debug/sched/base_slice_ns
echo NO_WAKEUP_PREEMPTION >/sys/kernel/debug/sched/features
export GOGC=800 GODEBUG=asyncpreemptoff=1

# If one of these exits, so does the guest, and its console says why.
vital() { "$@" || kill $$; }
vital containerd --config containerd.toml &
vital coredns -conf Corefile &
vital kube-proxy --kubeconfig kubeconfig --hostname-override 127.0.0.1 --bind-address 10.0.2.15 \
  --cluster-cidr 10.244.0.0/24 --nodeport-addresses 10.0.2.15/32 &
until ctr version >/dev/null 2>&1; do sleep 1; done
# The API server finds the kubelet by the node's name and this port, which qemu forwards.
exec kubelet --config kubelet.yaml --kubeconfig kubeconfig --hostname-override 127.0.0.1 \
  --node-ip 10.0.2.15 --port "$KUBELET_PORT" --housekeeping-interval 60s
