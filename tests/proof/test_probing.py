"""A whole probe of a model that greets with an empty profile."""

from pathlib import Path

import pytest
import yaml

from proof import trials
from proof.outside.catalogue import outsiders
from proof.outside.devices import FOLDER

pytestmark = pytest.mark.skipif(not FOLDER.is_dir(), reason="needs the outside devices, beside the outside samples")

EXACT = ("timestamp_mhz", "link_gbps", "rx_window", "rnr_window", "msn_window", "max_tags", "responder_resources")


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
