# Imports the images on the third drive, as a registry can't be reached.
containerd --config containerd.toml &
until ctr version >/dev/null 2>&1; do sleep 1; done
ctr --namespace k8s.io images import --local /dev/vdc
kill $!
wait
mount -o remount,ro /
echo "The images are imported."
