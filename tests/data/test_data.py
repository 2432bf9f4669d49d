import hashlib

import numpy as np
import pandas as pd
import pytest
from PIL import Image

from nnbook import data
from nnbook.data.bundled import FILES


def test_the_files_match_their_checksums():
    listed = dict(
        line.split()[::-1] for line in (FILES / "SHA256SUMS").read_text().splitlines()
    )
    found = {
        f.name: hashlib.sha256(f.read_bytes()).hexdigest() for f in FILES.glob("*.npz")
    }
    assert found == listed


@pytest.mark.parametrize(
    ("split", "images_md5", "labels_md5"),
    [
        (
            "train",
            "6bbc9ace898e44ae57da46a324031adb",
            "a25bea736e30d166cdddb491f175f624",
        ),
        (
            "test",
            "2646ac647ad5339dbf082846283269ea",
            "27ae3e4e09519cfbb04c329615203637",
        ),
    ],
)
def test_mnist_turns_back_into_the_original_idx_files(split, images_md5, labels_md5):
    def idx_md5(array):
        header = np.array([0x800 + array.ndim, *array.shape], ">u4")
        return hashlib.md5(
            header.tobytes() + array.astype(np.uint8).tobytes()
        ).hexdigest()

    X, y = data.load_mnist(split)
    assert X.dtype == np.float32
    assert (idx_md5((255 * X).round()), idx_md5(y)) == (images_md5, labels_md5)


def test_the_small_sets():
    faces, people = data.load_faces()
    assert (faces.shape, faces.dtype) == ((400, 112, 92), np.float32)
    assert np.bincount(people).tolist() == [10] * 40
    echoes, targets = data.load_sonar()
    assert (echoes.shape, np.sum(targets == "mine")) == ((208, 60), 111)
    eruptions = data.load_old_faithful()
    assert (eruptions.shape, eruptions[0].tolist()) == ((272, 2), [3.6, 79])


def test_the_repaired_faces_differ_from_the_originals_as_the_credits_say(outside_data):
    originals = [
        Image.open(outside_data / "orl_faces" / f"s{person}" / f"{view}.pgm")
        for person in range(1, 41)
        for view in range(1, 11)
    ]
    difference = np.abs((255 * data.load_faces()[0]).round() - np.stack(originals))
    assert (np.count_nonzero(difference), difference.max()) == (342, 3)


def test_sonar_agrees_with_the_authors_file(outside_data):
    table = pd.read_csv(outside_data / "tables" / "sonar.csv")
    X, y = data.load_sonar()
    for name, letter in [("mine", "M"), ("rock", "R")]:
        theirs = table[table.label == letter].filter(like="band").to_numpy()
        np.testing.assert_allclose(
            np.sort(X[y == name], 0), np.sort(theirs, 0), atol=1e-9
        )


def test_warp_moves_pixels_where_it_says():
    image = np.zeros((9, 13), np.float32)
    image[4, 8] = 1  # two pixels right of the centre

    def brightest(**distortion):
        return np.unravel_index(data.warp(image, **distortion).argmax(), image.shape)

    assert brightest(right=2, down=-1) == (3, 10)
    assert brightest(scale=2) == (4, 10)
    assert brightest(angle=90) == (2, 6)
    assert brightest(angle=90, right=1) == (2, 7)
    assert np.array_equal(data.warp([image, image]), [image, image])


def test_letters_are_centred_and_distinct():
    X, y = data.make_letters()
    assert X.shape == (26, 32, 32)
    assert len(np.unique(X, axis=0)) == len(set(y)) == 26
    assert not X[:, [0, -1]].any()
    assert not X[:, :, [0, -1]].any()


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: data.load_mnist("validation"), "split"),
        (lambda: data.load_mnist("test", 10_001), "count"),
        (lambda: data.make_bits(40), "from 1 to 20"),
        (lambda: data.make_logic("nor"), "gate"),
        (lambda: data.make_letters(font="Comic"), "Comic"),
        (lambda: data.flip_bits([[0, 255]], 0.5), "booleans"),
        (lambda: data.flip_bits(np.eye(9), 0.02), "no pixel"),
        (lambda: data.load_images("no such folder"), "not a folder"),
        (lambda: data.warp([1, 2]), "shape"),
        (lambda: data.warp([[1]], scale=0), "scale"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises(ValueError, match=message):
        mistake()


def test_a_division_of_the_faces_gives_everyone_five_and_five():
    (train, test), people = data.split_faces(0), data.load_faces()[1]
    assert sorted([*train, *test]) == list(range(400))
    assert np.bincount(people[train]).tolist() == [5] * 40
    assert set(train) != set(data.split_faces(1)[0])


def test_shrink_averages_and_variants_keep_their_labels():
    images = np.arange(30.0).reshape(2, 3, 5)
    assert data.shrink(images, 2)[0].tolist() == [[3, 5]]
    variants, labels = data.add_variants(images, ["a", "b"])
    assert len(np.unique(variants, axis=0)) == 20
    assert np.array_equal(variants.max(axis=(1, 2)) > 14, labels == "b")


def test_line_digits_are_whole_at_every_shift():
    views, values = data.make_line_digits(10, shift=2)
    assert len(np.unique(views, axis=0)) == 250
    assert np.array_equal(
        views.sum(axis=(1, 2)), data.make_line_digits(10)[0].sum(axis=(1, 2))[values]
    )


def test_a_stroke_lies_where_it_was_drawn():
    picture = data.draw_strokes([(2, 5, 9, 5)], 12)
    assert (picture[5, 3:9] == 1).all()
    assert not picture[:4].any()
    assert not picture[7:].any()


def test_occlusion_hides_the_share_asked_for():
    hidden = data.occlude(np.ones((9, 20, 30)), 0.25, random_state=0)
    assert (hidden.mean(axis=(1, 2)) == 0.75).all()
    assert len(np.unique(hidden, axis=0)) > 1


def test_an_extended_warp_brings_in_no_black():
    assert np.allclose(data.warp(np.ones((9, 9)), 3, angle=30, extend=True), 1)


@pytest.mark.parametrize(
    "vary",
    [
        lambda X: data.warp(X, 2, -1, 1.2, 30),
        lambda X: data.add_stripes(X, 0),
        lambda X: data.occlude(X, 0.3, 0),
        lambda X: data.shrink(X, 2),
        lambda X: data.add_variants(X, [0, 1])[0],
        lambda X: data.random_views(X, [0, 1], 2, random_state=0)[0],
    ],
)
def test_every_channel_is_varied_as_a_grey_picture_would_be(vary):
    colour = np.random.default_rng(0).random((2, 16, 18, 3))
    each = [vary(colour[..., k]) for k in range(3)]
    np.testing.assert_allclose(vary(colour), np.stack(each, axis=3))
    with pytest.raises(ValueError, match="one colour image"):
        data.warp(colour[0])
