import pytest

from deploy.checks import manifests as m
from deploy.checks.api_server import api_server
from deploy.checks.tools import Failed

# Their definitions come with KEDA and the Prometheus Operator.
CUSTOM_KINDS = ("ScaledObject", "PodMonitor", "PrometheusRule")


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with api_server(tmp_path_factory.mktemp("api")) as api:
        api.kubectl("create", "-f-", objects=m.of_kind(m.render("overlays/dev"), "Namespace"))
        yield api


@pytest.mark.parametrize(
    "choice",
    [
        ("overlays/dev",),
        ("overlays/production",),
        ("overlays/production", "prometheus-operator", "keda", "existing-nats"),
        ("load",),
    ],
    ids=" ".join,
)
def test_the_api_server_accepts_it_without_a_warning(api, choice):
    objects = [each for each in m.render(*choice) if each["kind"] not in CUSTOM_KINDS]
    assert api.try_applying(objects).count("serverside-applied") == len(objects)


def test_the_secrets_can_be_created_once_and_are_never_overwritten(api):
    assert api.kubectl("create", "-f-", objects=m.secrets()).count("created") == 2
    with pytest.raises(Failed, match="already exists"):
        api.kubectl("create", "-f-", objects=m.secrets())


def test_a_deployment_that_breaks_the_restricted_level_is_refused(api):
    dealer = m.find(m.render("overlays/dev"), "Deployment", "dealer")
    del m.container_of(dealer)["securityContext"]["capabilities"]
    with pytest.raises(Failed, match='violate PodSecurity "restricted'):
        api.try_applying([dealer])


def test_a_misspelt_field_is_refused(api):
    dealer = m.find(m.render("overlays/dev"), "Deployment", "dealer")
    m.pod_of(dealer)["enableServiceLink"] = False
    with pytest.raises(Failed, match="enableServiceLink"):
        api.try_applying([dealer])
