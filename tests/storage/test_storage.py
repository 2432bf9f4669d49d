import errno
import io
import itertools
import json
import os
import pickle
import re
import tracemalloc
import zipfile
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from sklearn.base import is_classifier
from sklearn.impute import SimpleImputer
from sklearn.model_selection import FixedThresholdClassifier, GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import nnbook
from nnbook import load, save
from nnbook.core.training import Learner
from nnbook.storage.names import (
    COMPANIONS,
    MODELS,
    PARTS,
    model_class,
    saved_attributes,
)
from tests.project import ROOT
from tests.test_contract import (
    ALL,
    FOR_TABLES,
    SPECIES,
    X,
    each,
    examples,
    fresh,
    output,
)

FORMAT_1 = Path(__file__).parent / "format_1"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "модель"


@pytest.fixture(scope="module")
def model():
    return nnbook.MLPClassifier(3, max_epochs=2, random_state=0).fit(X, SPECIES)


def through(file, model):
    save(model, file)
    return load(file)


def assert_same(first, second):
    """Equal in type and value, all the way down."""
    assert type(first) is type(second)
    if isinstance(first, np.ndarray):
        np.testing.assert_array_equal(first, second, strict=True)
    elif isinstance(first, list | tuple):
        for pair in zip(first, second, strict=True):
            assert_same(*pair)
    elif isinstance(first, dict):
        assert first.keys() == second.keys()
        assert_same(list(first.values()), [second[key] for key in first])
    elif type(first).__name__ in {*MODELS, *PARTS}:
        assert_same(vars(first), vars(second))
    else:
        assert first == second


@each(ALL)
def test_every_model_comes_back_whole(model, file):
    inputs, labels = examples(model)
    if model in FOR_TABLES:
        inputs = pd.DataFrame(inputs, columns=["a", "b c", "длина", "d"])
        labels = pd.Series(SPECIES) if is_classifier(model) else labels
    model = fresh(model).fit(inputs, labels)
    loaded = through(file, model)
    assert_same(model, loaded)  # so nothing is left on a model that it has not stated
    assert np.array_equal(output(loaded, inputs), output(model, inputs))
    assert list(file.parent.iterdir()) == [file]


def test_the_models_that_are_not_estimators_come_back_too(file):
    hidden = [nnbook.Neuron([1, 1], -0.5, np.tanh), nnbook.Neuron([-1, -1], 1.5)]
    door = nnbook.Doorkeeper(X[:100]).enrol(X[100:], SPECIES[100:])
    others = [hidden[0], nnbook.ThresholdNetwork(hidden, [nnbook.Neuron([1, 1])]), door]
    assert {type(model).__name__ for model in ALL + others} == set(MODELS)
    for model in others:
        assert_same(model, through(file, model))


def test_column_names_are_still_checked(file):
    table = pd.DataFrame(X, columns=list("abcd"))
    loaded = through(file, nnbook.Adaline().fit(table, SPECIES))
    with pytest.raises(ValueError, match="same order"):
        loaded.predict(table[list("dcba")])


@pytest.mark.parametrize(
    "source", [np.random.default_rng, np.random.RandomState, np.int64]
)
def test_a_random_state_carries_on_where_it_was(source, file):
    model = nnbook.Adaline(random_state=source(1)).fit(X, SPECIES)
    loaded = through(file, model)
    assert np.array_equal(
        loaded.fit(X, SPECIES).weights_, model.fit(X, SPECIES).weights_
    )


def test_a_loaded_memory_can_learn_more(file):
    patterns = nnbook.data.make_patterns(3, 50, 0)
    loaded = through(file, nnbook.Hopfield().fit(patterns[:2])).partial_fit(patterns[2])
    assert np.array_equal(loaded.recall(patterns), patterns)


@each(ALL)
def test_a_pipeline_around_any_model_comes_back(model, file):
    inputs, labels = examples(model)
    before = [StandardScaler()] if model in FOR_TABLES else []
    pipeline = make_pipeline(*before, fresh(model)).fit(inputs, labels)
    loaded = through(file, pipeline)
    assert_same(pipeline[-1], loaded[-1])
    if before:
        assert np.array_equal(loaded[0].transform(X), pipeline[0].transform(X))


def test_a_table_model_with_a_threshold_takes_raw_rows_after_loading(file):
    table = pd.DataFrame({"size": X[:, 2], 7: np.where(X[:, 1] > 3, "Київ", None)})
    labels = 1 * (SPECIES == "virginica")
    network = nnbook.MLPClassifier(3, max_epochs=9, class_weight={1: 2}, random_state=0)
    steps = nnbook.data.TableEncoder(), nnbook.Eigenfaces(2), network
    pipeline = make_pipeline(*steps).set_output(transform="pandas")
    model = FixedThresholdClassifier(pipeline, threshold=0.7).fit(table, labels)
    loaded = through(file, model)
    assert np.array_equal(loaded.predict(table), model.predict(table))
    assert loaded.threshold == 0.7
    assert loaded.estimator_[-1].class_weight == {1: 2}
    assert [*loaded.estimator_[:2].transform(table)] == ["eigenfaces0", "eigenfaces1"]


def test_what_cannot_be_saved_is_named_and_spoils_nothing(model, file):
    save(model, file)
    before = file.read_bytes()
    with pytest.raises(TypeError, match="holds SimpleImputer"):
        save(make_pipeline(SimpleImputer(), model), file)
    with pytest.raises(TypeError, match=r"GridSearchCV.*best_estimator_"):
        save(GridSearchCV(model, {}), file)
    with pytest.raises(TypeError, match="lambda"):
        save(nnbook.Neuron([1], activation=lambda s: s), file)
    with pytest.raises(FileNotFoundError, match="no folder"):
        save(model, file.parent / "absent" / "model.npz")
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    "failure", [OSError("No space left"), KeyboardInterrupt()], ids=repr
)
def test_a_save_that_fails_halfway_leaves_the_old_file_whole(
    model, file, monkeypatch, failure
):
    def write_half(stream, **arrays):
        stream.write(b"PK half")
        raise failure

    save(model, file)
    monkeypatch.setattr(np, "savez", write_half)
    with pytest.raises(type(failure)):
        save(nnbook.Adaline(), file)
    assert_same(load(file), model)
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_saving_again_keeps_a_private_file_private(model, file):
    file.touch(0o600)
    save(model, file)
    assert file.stat().st_mode & 0o777 == 0o600


def test_a_file_that_is_open_is_replaced_or_named_in_the_error(model, file):
    save(model, file)
    with file.open("rb"):
        if os.name == "nt":
            with pytest.raises(PermissionError, match=r"модель.*close it"):
                save(nnbook.Adaline(), file)
        else:
            save(nnbook.Adaline(), file)
    assert isinstance(load(file), type(model) if os.name == "nt" else nnbook.Adaline)
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize("refusals", [2, 100])
def test_saving_waits_a_little_for_a_file_that_is_held(
    refusals, model, file, monkeypatch
):
    def replace(draft, target):
        if next(attempts) < refusals:
            raise PermissionError(13, "Access is denied")
        os.rename(draft, target)  # noqa: PTH104

    attempts = itertools.count()
    monkeypatch.setattr("pathlib.Path.replace", replace)
    if refusals == 2:
        save(model, file)
        assert_same(load(file), model)
    else:
        with pytest.raises(PermissionError, match=r"модель.*close it"):
            save(model, file)
        assert not list(file.parent.iterdir())


def test_any_cut_is_noticed_and_so_is_a_changed_weight(model, file):
    save(model, file)
    whole = file.read_bytes()
    weights = model.layers_[0].W.tobytes()
    for damaged in [whole[:end] for end in range(0, len(whole), 97)] + [
        whole.replace(weights, weights[::-1])
    ]:
        file.write_bytes(damaged)
        with pytest.raises(ValueError, match="модель is cut short, damaged"):
            load(file)


def archive(**arrays):
    stream = io.BytesIO()
    np.savez(stream, **arrays)
    return stream.getvalue()


def with_header(**header):
    fields = {"format": 2, "class": "Adaline", "parameters": {}, "state": {}} | header
    return archive(nnbook=np.bytes_(json.dumps(fields)))


class Tripwire:
    def __reduce__(self):
        return pytest.fail, ("Loading ran code from the file.",)


FOREIGN = {
    "text": (b"a,b\n1,2\n", "not a saved nnbook model"),
    "other arrays": (archive(X=X), "an archive, but not"),
    "pickle": (pickle.dumps(Tripwire()), "not a saved nnbook model"),
    "pickled array": (
        archive(nnbook=np.array([Tripwire()])),
        "not a saved nnbook model",
    ),
    "no JSON": (archive(nnbook=np.arange(3)), "not a model that nnbook"),
    "newer": (with_header(format=3), "format 3.*newer nnbook"),
    "unknown class": (with_header(**{"class": "pathlib.Path"}), r"pathlib\.Path"),
    "a part": (with_header(**{"class": "Dense"}), "Dense"),
    "unknown state": (with_header(state={"predict": 1}), "predict"),
    "unknown function": (with_header(state={"f": {"function": "print"}}), "print"),
}


@pytest.mark.parametrize("kind", FOREIGN)
def test_other_files_are_refused_and_never_run(kind, file):
    file.write_bytes(FOREIGN[kind][0])
    with pytest.raises(ValueError, match=FOREIGN[kind][1]):
        load(file)


def npy(array):
    stream = io.BytesIO()
    np.save(stream, array)
    return stream.getvalue()


def npy_header(shape, descr="<f8"):
    stream = io.BytesIO()
    fields = {"descr": descr, "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(stream, fields)
    return stream.getvalue()


def write_members(file, *members, state=None, packing=zipfile.ZIP_STORED, **claims):
    """An Adaline with these (name, bytes), and false `claims` about the last of them."""
    state = state or {"classes": {"array": "0"}}
    with zipfile.ZipFile(io.BytesIO(with_header(state=state))) as source:
        header = "nnbook.npy", source.read("nnbook.npy")
    with zipfile.ZipFile(file, "w", packing) as target:
        for name, content in [header, *members]:
            target.writestr(name, content)
        for field, value in claims.items():
            setattr(target.infolist()[-1], field, value)


@contextmanager
def within_a_megabyte():
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < 10**6
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("packing", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
def test_any_changed_byte_is_refused_or_changes_nothing(packing, file):
    # More than the 4,096 bytes that zipfile reads ahead, and would check unasked.
    weights = np.arange(1200.0).reshape(2, 600) % 7
    write_members(file, ("0.npy", npy(weights)), packing=packing)
    whole, expected = file.read_bytes(), load(file)
    assert_same(expected.classes_, weights)
    data = whole.find(weights.tobytes())
    alike = range(data + 8, data + weights.nbytes - 8) if data > 0 else ()
    refused = 0
    for at in set(range(len(whole))).difference(alike):
        for bits in (0x01, 0x02, 0x0C, 0x80):  # 0x0C turns "<f8" into "<f4"
            file.write_bytes(whole[:at] + bytes([whole[at] ^ bits]) + whole[at + 1 :])
            try:
                assert_same(load(file), expected)
            except ValueError:
                refused += 1
    assert refused > 1000


@pytest.fixture(scope="module")
def large():
    return npy(np.zeros(2_500_000))


def test_an_unused_member_is_never_inflated(large, file):
    members = ("0.npy", npy(X)), ("1.npy", large), ("notes.txt", large)
    write_members(file, *members, packing=zipfile.ZIP_DEFLATED)
    with within_a_megabyte():
        assert_same(load(file).classes_, X)


HUGE = npy_header((10**12,))
HUGE_SIZE = len(HUGE) + 8 * 10**12
FALSE_SIZES = {
    "a huge shape": (HUGE, {}),
    "a shape that would fit in memory": (npy_header((10**6,)), {}),
    "a shape that overflows": (npy_header((2**32, 2**32)), {}),
    "a negative shape": (npy_header((-1, -1)) + bytes(8), {}),
    "countless empty items": (npy_header((10**12,), "|S0"), {}),
    "bytes after the array": (npy(X) + bytes(8), {}),
    "a huge member": (HUGE, {"file_size": HUGE_SIZE}),
    "a huge file": (HUGE, {"file_size": HUGE_SIZE, "compress_size": HUGE_SIZE}),
    "a place past the end": (npy(X), {"header_offset": 2**62}),
}


@pytest.mark.parametrize("packing", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
@pytest.mark.parametrize("kind", FALSE_SIZES)
def test_a_false_size_is_damage_and_is_never_allocated(kind, packing, file):
    content, claims = FALSE_SIZES[kind]
    write_members(file, ("0.npy", content), packing=packing, **claims)
    with within_a_megabyte(), pytest.raises(ValueError, match="damaged"):
        load(file)


def test_packing_that_cannot_be_undone_in_pieces_is_refused(file):
    write_members(file, ("0.npy", npy(X)), packing=zipfile.ZIP_BZIP2)
    with pytest.raises(ValueError, match="not packed as NumPy"):
        load(file)


@pytest.mark.filterwarnings("ignore:Duplicate name")
@pytest.mark.parametrize(
    ("names", "message"),
    [(["0.npy", "0.npy"], "same name"), (["0.npy", "0"], "same name"), ([], "missing")],
)
def test_a_member_must_be_there_exactly_once(names, message, file):
    write_members(file, *[(name, npy(X + k)) for k, name in enumerate(names)])
    with pytest.raises(ValueError, match=f"damaged.*{message}"):
        load(file)


@pytest.mark.parametrize("key", ["array", "scalar"])
def test_many_references_do_not_multiply_a_member(key, file):
    state = {"classes": {"objects": [{key: "0"}] * 500}}
    write_members(file, ("0.npy", npy(np.ones(10_000))), state=state)
    with within_a_megabyte(), pytest.raises(ValueError, match="more than once"):
        load(file)


def test_a_model_that_holds_one_array_twice_comes_back(file):
    model = nnbook.Adaline()
    model.classes_ = model.learning_rate_ = X
    assert_same(through(file, model), model)


@pytest.mark.parametrize("packing", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
def test_a_good_file_too_large_for_memory_is_refused_before_allocating(
    large, packing, file, monkeypatch
):
    write_members(file, ("0.npy", large), packing=packing)
    assert load(file).classes_.shape == (2_500_000,)
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=10))
    with (
        within_a_megabyte(),
        pytest.raises(MemoryError, match=r"enough memory.*модель"),
    ):
        load(file)


@pytest.mark.parametrize(
    "step", ["numpy.lib.format.read_array", "nnbook.storage.files.build"]
)
def test_memory_that_runs_out_midway_is_not_damage(step, model, file, monkeypatch):
    def run_out(*_, **__):
        raise MemoryError

    save(model, file)
    monkeypatch.setattr(step, run_out)
    with pytest.raises(MemoryError, match=r"enough memory.*модель"):
        load(file)


class FailingDisk(io.BytesIO):
    """A file with one byte that cannot be read."""

    def __init__(self, content, bad_byte, code):
        super().__init__(content)
        self.bad_byte, self.code = bad_byte, code

    def read(self, size=-1):
        start, content = self.tell(), super().read(size)
        if start <= self.bad_byte < self.tell():
            raise OSError(self.code, "The disk failed")
        return content


@pytest.mark.parametrize("code", [errno.EIO, errno.EACCES])
def test_a_read_that_fails_anywhere_is_not_damage(code, model, file, monkeypatch):
    save(model, file)
    whole = file.read_bytes()
    weights = whole.index(model.layers_[0].W.tobytes())
    for at in (0, weights, whole.rindex(b"nnbook.npy"), len(whole) - 1):
        disk = FailingDisk(whole, at, code)
        with monkeypatch.context() as patch:
            patch.setattr(Path, "open", lambda *_, disk=disk: disk)
            with pytest.raises(OSError, match="The disk failed"):
                load(file)


def test_a_file_that_cannot_be_opened_is_not_damage(file):
    with pytest.raises(FileNotFoundError):
        load(file)
    with pytest.raises((IsADirectoryError, PermissionError)):
        load(file.parent)


def released_files():
    return sorted(path for path in FORMAT_1.glob("*.npz") if path.stem != "answers")


def test_format_1_has_a_file_for_every_model():
    assert {type(load(path)).__name__ for path in released_files()} == set(MODELS)


@pytest.mark.parametrize("path", released_files(), ids=lambda path: path.stem)
def test_files_of_format_1_still_give_their_answers(path):
    model = load(path)
    with np.load(FORMAT_1 / "answers.npz") as kept:
        inputs, expected = kept[f"{path.stem} inputs"], kept[path.stem]
    if hasattr(model, "feature_names_in_"):
        inputs = pd.DataFrame(inputs, columns=list("abcd"))
    if isinstance(model, nnbook.Doorkeeper):
        answers = model.match(inputs)[1]
    else:
        answers = model(inputs) if callable(model) else output(model, inputs)
    np.testing.assert_allclose(answers, expected, rtol=1e-4, atol=1e-4)
    if hasattr(model, "classes_"):
        assert set(model.predict(inputs)) <= {*SPECIES, *"LOT"}


@pytest.mark.parametrize("path", released_files(), ids=lambda path: path.stem)
def test_an_upgraded_model_keeps_its_public_attributes_and_can_be_saved(path, file):
    with np.load(path) as members:
        before = json.loads(members["nnbook"].item())["state"]
    model = load(path)
    assert {name for name in before if name.endswith("_")} <= vars(model).keys()
    assert_same(through(file, model), model)


def header_of(file):
    def refuse(constant):
        pytest.fail(f"{constant} is not JSON")

    with np.load(file) as members:
        return json.loads(members["nnbook"].item(), parse_constant=refuse)


def test_the_header_is_strict_json_even_with_infinite_parameters(file):
    assert through(file, nnbook.Adaline(decay=np.inf)).decay == np.inf
    assert header_of(file)["format"] == 2


def test_the_names_in_a_file_are_the_documented_ones():
    """The table is the format. If this fails, give the attribute its old name in a file."""
    manual = (ROOT / "docs/file-format.md").read_text(encoding="utf-8")
    documented = {}
    for kinds, names in re.findall(r"^\| (`[A-Z].*?) \|(.*)\|$", manual, re.M):
        for kind in re.findall(r"\w+", kinds):
            documented[kind] = set(re.findall(r"`(\w+)`", names))
    shared = {*saved_attributes(Learner), "stream", "output_config"}
    stated = {
        name: {*saved_attributes(model_class(name))} - shared
        for name in [*MODELS, *COMPANIONS]
    }
    assert documented == stated | {
        k: {*names.split()} for k, (_, names) in PARTS.items()
    }
    assert all(f"`{name}`" in manual for name in shared)


def test_a_door_of_format_1_keeps_its_threshold_until_its_members_change(file):
    rng = np.random.default_rng(0)
    strangers, members = rng.normal(0, 1, (40, 8)), rng.normal(1, 1, (40, 8))
    door = nnbook.Doorkeeper(strangers).enrol(members, range(40))
    state = {"false_accept_rate": 0.05, "names": {"objects": list(range(40))}}
    state |= {name: {"array": name} for name in ("strangers", "gallery")}
    header = {"format": 1, "class": "Doorkeeper", "parameters": {}, "state": state}
    arrays = {"strangers": door.strangers, "gallery": door.gallery}
    file.write_bytes(archive(nnbook=np.bytes_(json.dumps(header)), **arrays))
    old = load(file)
    assert old.threshold == pytest.approx(np.sort(door.match(strangers)[1])[-2])
    assert old.remove(0).threshold == door.remove(0).threshold
