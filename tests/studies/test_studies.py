import os
import subprocess
import sys

import numpy as np
import pytest
from joblib import cpu_count, parallel_config
from PIL import Image

from nnbook import data
from nnbook.studies import STUDIES, recorded, report, run_and_record
from nnbook.studies.drift import drift
from nnbook.studies.study import Outcome, each_seed

each_study = pytest.mark.parametrize("name", STUDIES)


@each_study
def test_a_small_run_fills_every_row_and_repeats_the_recorded_one(name, tmp_path):
    run_and_record(name, tmp_path, small=True)
    record = recorded(name, tmp_path)
    assert record["protocol"] == STUDIES[name].protocol
    for row in STUDIES[name].rows:
        assert np.isfinite(record["values"][row]).sum() == len(record["seeds"])
        assert row in report(name, folder=tmp_path)
    assert record["small run"]["fingerprints"], "No model of the book was trained."
    if changes := drift(recorded(name)["small run"], record["small run"]):
        pytest.fail(
            f"The record of {name} was made by code that behaved differently. Rerun it "
            f"with `python -m nnbook.studies {name}`, and check the text that quotes "
            "it.\n" + "\n".join(changes[:10]),
            pytrace=False,
        )


@each_study
def test_the_record_is_a_full_run_of_todays_protocol(name):
    record, study = recorded(name), STUDIES[name]
    assert not record["small"]
    assert record["protocol"] == study.protocol
    assert record["seeds"] == list(study.seeds)
    assert list(record["values"]) == list(study.rows)


def test_a_small_run_cannot_replace_the_record():
    with pytest.raises(ValueError, match="small run"):
        run_and_record("linear_mnist", small=True)


def test_the_water_study_takes_a_folder_of_images(tmp_path):
    (folder := tmp_path / "prints").mkdir()
    for k, pattern in enumerate(data.make_ridges(6, (90, 70), random_state=0)):
        Image.fromarray(pattern).save(folder / f"{k}.png")
    run_and_record("water", tmp_path, small=True, images=folder)
    record = recorded("water", tmp_path)
    assert (record["images"], record["values"]["Projection"]) == ("prints", [5, 5])
    with pytest.raises(ValueError, match="other images"):
        run_and_record("water", images=folder)


@pytest.mark.parametrize(("jobs", "runs", "used"), [(1, 3, 1), (2, 3, 2), (2, 1, 1)])
def test_the_record_says_how_many_jobs_ran_at_once(
    jobs, runs, used, monkeypatch, tmp_path
):
    def measure(seeds, small):
        return Outcome([each_seed(float, range(runs))])

    study = STUDIES["old_faithful"]._replace(measure=measure)
    monkeypatch.setitem(STUDIES, "old_faithful", study)
    with parallel_config("threading", n_jobs=jobs):
        run_and_record("old_faithful", tmp_path)
    assert recorded("old_faithful", tmp_path)["cores"] == min(used, cpu_count())


def test_a_report_survives_a_pipe_in_a_windows_code_page(tmp_path):
    command = [sys.executable, "-m", "nnbook.studies", "old_faithful", "--jobs", "1"]
    printed = subprocess.check_output(
        [*command, "--output", tmp_path],
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
    )
    assert "−1130" in printed.decode()
