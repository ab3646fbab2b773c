"""Runs the manifests' containers as plain processes.

Each pod gets a loopback address of its own and a folder for its volumes. Only those, and the
names of Services, are changed in its command, environment and files. Ports stay as they are.
The tests' PostgreSQL stands in for the `postgres` image, or for the operator's own database.
"""

import os
import random
import re
from contextlib import ExitStack

from deploy.checks import manifests as m
from deploy.checks.environment import command, data_of, environment
from deploy.checks.processes import answers, running
from deploy.checks.references import ADDRESS, resolve
from deploy.checks.tools import run
from tests.postgresql import PostgreSQL

_USUAL_GRACE_SECONDS = 30
# Enough to show that replicas share their work.
_MOST_OF_A_DEPLOYMENT = 2


class Cluster(ExitStack):
    """Use it with `with`, which kills whatever still runs at the end."""

    def __init__(self, objects, programs, folder):
        super().__init__()
        self.objects, self.programs, self.folder = objects, programs, folder
        self.pods = {}
        self._subnet = f"127.{random.randrange(1, 255)}.{random.randrange(256)}"
        self.database_host = f"{self._subnet}.253"
        for workload in m.workloads(objects):
            if m.name_of(workload) == "postgres":
                continue
            count = workload["spec"].get("replicas", 1)
            if workload["kind"] == "Deployment":
                count = min(count, _MOST_OF_A_DEPLOYMENT)
            for _ in range(count):
                self.add(workload)

    def add(self, workload):
        name = f"{m.name_of(workload)}-{len(self.pods_of(workload))}"
        self.pods[name] = Pod(self, workload, name, f"{self._subnet}.{len(self.pods) + 1}")
        return self.pods[name]

    def pods_of(self, workload):
        return [pod for pod in self.pods.values() if pod.workload == workload]

    def start(self):
        """All at once and in no helpful order, as in a real cluster."""
        for pod in self.pods.values():
            pod.start()
        self._start_database()
        for pod in self.pods.values():
            pod.wait_for_probes()

    def _start_database(self):
        (folder := self.folder / "postgres").mkdir()
        password = m.secrets()[0]["stringData"]["POSTGRES_PASSWORD"]
        server = PostgreSQL(folder, self.database_host, 5432, password=password)
        server.start()
        self.callback(server.kill)
        server.new_database("emptyseat")

    def look_up(self, address):
        service, workload, port = resolve(self.objects, address)
        if m.name_of(workload) == "postgres":
            return f"{self.database_host}:{port}"
        pods = [pod for pod in self.pods_of(workload) if address["pod"] in (None, pod.name)]
        if service["spec"].get("clusterIP") != "None":
            pods = pods[:1]
        # A node that this overlay doesn't run gets an address where nothing listens.
        hosts = [pod.address for pod in pods] or [f"{self._subnet}.254"]
        return ",".join(f"{host}:{port}" for host in hosts)


class Pod:
    def __init__(self, cluster, workload, name, address):
        self.cluster, self.workload, self.name, self.address = cluster, workload, name, address
        self.container = m.container_of(workload)
        self.env = environment(cluster.objects, workload, name)
        self._folder = cluster.folder / name
        self._mounts = {e["mountPath"]: e["name"] for e in self.container.get("volumeMounts", [])}

    def start(self):
        self._folder.mkdir(exist_ok=True)
        self._make_volumes()
        words = map(self._localise, command(self.workload, self.env))
        self.server = self.cluster.enter_context(
            running(words, self._folder / "log", **self._how())
        )

    def url(self, port, path=""):
        return f"http://{self.address}:{m.ports_of(self.workload)[port]}{path}"

    def passes(self, probe):
        return answers(self.url(**self.container[probe]["httpGet"]))

    def wait_for_probes(self):
        probes = ("startupProbe", "livenessProbe", "readinessProbe")
        self.server.wait_for(lambda: all(map(self.passes, probes)), f"the probes of {self.name}")

    def terminate(self):
        """As the kubelet does. Returns the exit status, unless the grace period runs out."""
        if hook := self.container.get("lifecycle", {}).get("preStop", {}).get("exec"):
            run(*map(self._localise, hook["command"]), **self._how())
        self.server.process.terminate()
        grace = m.pod_of(self.workload).get("terminationGracePeriodSeconds", _USUAL_GRACE_SECONDS)
        return self.server.process.wait(grace)

    def _how(self):
        env = {name: self._localise(value) for name, value in self.env.items()}
        # A container's runtime gives this home to a user that the image doesn't name.
        env |= {"HOME": "/", "PATH": f"{self.cluster.programs}{os.pathsep}{os.defpath}"}
        how = {"env": env, "cwd": "/"}
        if os.geteuid() == 0:
            security = m.pod_of(self.workload)["securityContext"]
            how |= {"user": security["runAsUser"], "group": security["runAsGroup"]}
            how["extra_groups"] = []
        return how

    def _make_volumes(self):
        volumes = {each["name"]: each for each in m.pod_of(self.workload).get("volumes", [])}
        for name in self._mounts.values():
            folder = self._folder / name
            folder.mkdir(exist_ok=True)
            if source := volumes.get(name, {}).get("configMap"):
                files = data_of(self.cluster.objects, "configMap", source["name"])
                for file, text in files.items():
                    (folder / file).write_text(self._localise(text))
            elif user := self._how().get("user"):
                os.chown(folder, user, -1)

    def _localise(self, text):
        text = ADDRESS.sub(self.cluster.look_up, text)
        text = text.replace(m.OPERATORS_DATABASE, self.cluster.database_host)
        text = text.replace("dns:///", "ipv4:").replace("0.0.0.0", self.address)
        for path, name in self._mounts.items():
            text = re.sub(rf"(?<![\w/]){re.escape(path)}\b", str(self._folder / name), text)
        return text
