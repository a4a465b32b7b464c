"""A whole probe of a model that greets with an empty profile, and runs of the models with wrong profiles."""

from pathlib import Path

import pytest
import yaml

from proof import trials
from proof.outside.catalogue import outsiders
from proof.outside.devices import FOLDER

pytestmark = pytest.mark.skipif(not FOLDER.is_dir(), reason="needs the outside devices, beside the outside samples")

EXACT = ("timestamp_mhz", "link_gbps", "rx_window", "rnr_window", "msn_window", "max_tags", "responder_resources")
RTO = "requester/rtt/rto-follows-the-samples/samples=steady"
THRESHOLD = "responder/sack/threshold-of-full-packets/mtu=4096,missing=0"
PLACED = "responder/order/placed-ahead-of-gap/packet=1"


def test_the_probe_finds_the_models_profile_and_the_mistakes_in_another(command):
    model = outsiders("metaroce", "legal")[0]
    Path("wrong.yaml").write_text("features: [srq]\nparameters: {timestamp_mhz: 500}\n")
    code, said = command("probe", "--device", model.address, "--profile", "wrong.yaml", "--out", "probed.yaml")
    assert code == 1
    assert "WRONG timestamp_mhz is 500 in the profile, and 800 fits" in said and "WRONG The feature srq" in said
    probed, own = yaml.safe_load(Path("probed.yaml").read_text()), model.profile_data()
    assert set(own["features"]) <= set(probed["features"]) and "srq" not in probed["features"]
    assert [probed["parameters"][name] for name in EXACT] == [own["parameters"][name] for name in EXACT]
    vectors = trials.sample("metaroce", 60, "probed")
    assert not trials.complaints_in(trials.tests_of(model.address, "metaroce", vectors, declared=probed))


@pytest.mark.parametrize(
    ("protocol", "parameters", "vector", "advice"),
    [
        ("metaroce", None, RTO, "says timestamp_mhz: 1000, but timestamp_mhz: 800 fits"),
        ("metaroce", {"timestamp_mhz": 1200}, RTO, "says timestamp_mhz: 1200, but timestamp_mhz: 800 fits"),
        ("mrc", {"sack_threshold": 4096}, THRESHOLD, "says sack_threshold: 4096, but sack_threshold: 16384 fits"),
        ("mrc", {"reaction_ns": 200}, PLACED, "says reaction_ns: 200, but reaction_ns: 2500 fits"),
    ],
)
def test_a_run_names_the_wrong_parameter_and_the_value_that_fits(command, protocol, parameters, vector, advice):
    """With `parameters` of None, the profile has no parameters at all."""
    model = outsiders(protocol, "legal")[0]
    profile = model.profile_data()
    profile = profile | {"parameters": profile["parameters"] | parameters if parameters else {}}
    Path("wrong.yaml").write_text(yaml.safe_dump(profile))
    code, said = command("run", "--device", model.address, "--profile", "wrong.yaml", "--select", vector, "--strict")
    assert (code, advice in said, "FAIL" in said) == (3, True, False), said


def test_a_run_with_an_empty_profile_points_to_the_probe(command):
    address = outsiders("metaroce", "legal")[0].address
    code, said = command("run", "--device", address, "--protocol", "metaroce", "--select", RTO)
    assert (code, "rdma-conform probe --device D --protocol metaroce" in said) == (3, True), said
