import pytest

from deploy.checks import manifests as m
from deploy.checks.network import Peer, may_connect
from deploy.checks.references import addresses, dangling, resolve
from deploy.generate import generated_files
from emptyseat.bots import bots_of
from emptyseat.games import game_names

DEV, PRODUCTION = "overlays/dev", "overlays/production"
LEVELS = sorted((game, level) for game in game_names() for level in bots_of(game))
every_choice = pytest.mark.parametrize(
    "choice",
    [
        (DEV,),
        (DEV, "prometheus-operator"),
        (PRODUCTION,),
        (PRODUCTION, "prometheus-operator", "keda"),
        (PRODUCTION, "existing-nats"),
    ],
    ids=" ".join,
)


def with_load(choice):
    return [*m.render(*choice), *m.render("load")]


def workers(objects):
    return m.selected(objects, {"matchLabels": {"app.kubernetes.io/component": "worker"}})


def levels_served(worker):
    _, _, game, _, level = m.container_of(worker)["args"]
    return [(game, each) for each in bots_of(game) if level in (each, "all")]


def peer(workload):
    return Peer(m.labels_of(workload))


def test_the_generated_files_are_current():
    stale = [str(path) for path, text in generated_files().items() if path.read_text() != text]
    assert not stale, "run `make deploy-files`"


@every_choice
def test_every_reference_resolves(choice):
    assert dangling(with_load(choice)) == []


@pytest.mark.parametrize(
    ("kind", "name", "fault"),
    [
        ("Deployment", "worker-euchre-hard", "HorizontalPodAutoscaler worker-euchre-hard"),
        ("Deployment", "worker-euchre-hard", "PodDisruptionBudget worker-euchre-hard"),
        ("Deployment", "gateway", "Service gateway"),
        ("Deployment", "coordinator", "NetworkPolicy dealer"),
        ("Service", "dealer", "Deployment coordinator"),
        ("Service", "nats-nodes", "StatefulSet nats"),
    ],
)
def test_a_reference_to_a_removed_object_is_noticed(kind, name, fault):
    objects = m.render(PRODUCTION)
    objects.remove(m.find(objects, kind, name))
    assert any(each.startswith(f"{fault} refers to") for each in dangling(objects))


def test_a_key_that_the_secrets_command_does_not_make_is_noticed():
    objects = m.render(DEV)
    variable = m.container_of(m.find(objects, "Deployment", "gateway"))["env"][-1]
    variable["valueFrom"]["secretKeyRef"]["key"] = "MISSPELT"
    assert dangling(objects) == ["Deployment gateway refers to MISSPELT"]


@every_choice
def test_every_registered_game_and_level_has_a_worker(choice):
    assert sorted(x for each in workers(m.render(*choice)) for x in levels_served(each)) == LEVELS


@pytest.mark.parametrize(
    ("components", "kind", "fewest"),
    [
        ((), "HorizontalPodAutoscaler", "minReplicas"),
        (("keda",), "ScaledObject", "minReplicaCount"),
    ],
)
def test_each_level_scales_alone_and_never_to_zero(components, kind, fewest):
    objects = m.render(PRODUCTION, *components)
    scalers = m.of_kind(objects, "HorizontalPodAutoscaler", "ScaledObject")
    targets = [m.find(objects, "Deployment", s["spec"]["scaleTargetRef"]["name"]) for s in scalers]
    assert sorted(map(levels_served, targets)) == [[level] for level in LEVELS]
    assert all(each["kind"] == kind and each["spec"][fewest] >= 1 for each in scalers)
    assert not any("replicas" in each["spec"] for each in targets), "applying would reset it"


@pytest.mark.parametrize("overlay", [DEV, PRODUCTION])
def test_coordinators_are_told_the_quota_of_the_shipped_nats(overlay):
    maps = m.of_kind(m.render(overlay), "ConfigMap")
    data = {name: value for each in maps for name, value in each["data"].items()}
    gigabytes = int(data["EMPTYSEAT_STORE_BYTES"]) / 2**30
    assert f"max_file_store: {gigabytes:g}GB\n" in data["nats.conf"]


def test_production_outlasts_the_loss_of_any_one_pod():
    objects = m.render(PRODUCTION)
    budgets = [each["spec"]["selector"] for each in m.of_kind(objects, "PodDisruptionBudget")]
    for workload in m.workloads(objects):
        scaler = m.find(objects, "HorizontalPodAutoscaler", m.name_of(workload))
        assert (scaler["spec"]["minReplicas"] if scaler else workload["spec"]["replicas"]) >= 2
        assert sum(m.selects(budget, m.labels_of(workload)) for budget in budgets) == 1
        assert m.pod_of(workload).keys() & {"topologySpreadConstraints", "affinity"}


@every_choice
def test_no_secret_is_shipped_and_no_pod_gets_more_than_it_asks_for(choice):
    objects = with_load(choice)
    assert not m.of_kind(objects, "Secret")
    for pod in map(m.pod_of, m.workloads(objects)):
        assert pod["enableServiceLinks"] is pod["automountServiceAccountToken"] is False


@every_choice
def test_the_policies_let_every_pod_reach_the_addresses_that_it_is_given(choice):
    objects = with_load(choice)
    calls = [(each, at) for each in m.workloads(objects) for at in addresses(objects, each)]
    assert calls
    for caller, address in calls:
        _, target, port = resolve(objects, address)
        assert may_connect(objects, peer(caller), peer(target), port), m.name_of(caller)


@every_choice
def test_only_coordinators_reach_the_dealer(choice):
    objects = with_load(choice)
    dealer = m.find(objects, "Deployment", "dealer")
    callers = {m.name_of(each): peer(each) for each in m.workloads(objects)}
    callers["a namesake elsewhere"] = callers["coordinator"]._replace(namespace="monitoring")
    callers["a stray pod"] = Peer({})
    port = m.ports_of(dealer)["grpc"]
    allowed = [n for n, each in callers.items() if may_connect(objects, each, peer(dealer), port)]
    assert allowed == ["coordinator"]


def test_only_archivers_reach_the_shipped_database_or_have_its_address():
    objects = with_load((DEV,))
    database = peer(m.find(objects, "StatefulSet", "postgres"))
    pods = {m.name_of(each): each for each in m.workloads(objects)}
    allowed = [n for n, each in pods.items() if may_connect(objects, peer(each), database, 5432)]
    told = [n for n, each in pods.items() if "EMPTYSEAT_DATABASE" in str(each)]
    assert allowed == told == ["archiver"]


def test_metrics_are_open_to_the_monitoring_namespace_alone():
    objects = m.render(PRODUCTION)
    for service in m.of_kind(objects, "Deployment"):
        port = m.ports_of(service)["ops"]
        assert may_connect(objects, Peer({}, "monitoring"), peer(service), port)
        assert not may_connect(objects, Peer({}, "default"), peer(service), port)


def test_an_existing_nats_replaces_the_shipped_one():
    def of_nats(objects):
        return [each for each in objects if m.name_of(each).startswith("nats")]

    objects = m.render(PRODUCTION, "existing-nats")
    assert of_nats(m.render(PRODUCTION))
    assert not of_nats(objects)
    for service in m.workloads(objects):
        assert may_connect(objects, peer(service), Peer({}, "nats"), 4222)


def test_the_nats_nodes_are_spread_over_zones():
    nats = m.find(m.render(PRODUCTION), "StatefulSet", "nats")
    [spread] = m.pod_of(nats)["topologySpreadConstraints"]
    assert (spread["topologyKey"], spread["maxSkew"]) == ("topology.kubernetes.io/zone", 1)
    assert m.selects(spread["labelSelector"], m.labels_of(nats))


@every_choice
def test_a_gateway_stays_in_its_service_without_nats(choice):
    gateway = m.container_of(m.find(m.render(*choice), "Deployment", "gateway"))
    assert gateway["readinessProbe"]["httpGet"] == {"path": "/healthz", "port": "http"}
