import json
import subprocess
import sys
from dataclasses import replace

import pytest
from click.testing import CliRunner

from lmcore.cli import main
from lmcore.text import load_sample
from lmcore.word2vec import (
    PRESETS,
    CountingSettings,
    Trainer,
    TrainingSettings,
    count_vectors,
    load_vectors,
    train,
)


def embed(*arguments):
    return CliRunner().invoke(main, ["embed", *map(str, arguments)])


@pytest.fixture
def out(tmp_path):
    return tmp_path / "vectors.txt"


def test_another_process_writes_the_vectors_of_a_sliced_run(out):
    command = [sys.executable, "-c", "from lmcore.cli import main; main()", "embed", "sample:tales"]
    options = ["--out", out, "--dim", "24", "--epochs", "3", "--seed", "7", "--json"]
    ran = subprocess.run([*command, *options], capture_output=True, check=True, text=True)
    trainer = Trainer(load_sample("tales"), TrainingSettings(dim=24, epochs=3, seed=7))
    while not trainer.finished:
        trainer.advance(777)

    written = load_vectors(out)
    assert list(written.words) == trainer.words
    assert written.matrix.tobytes() == trainer.vectors().matrix.tobytes()
    figures = json.loads(ran.stdout)
    assert set(figures) == {"train_seconds", "loss"}
    assert figures["loss"] == pytest.approx([interval.loss for interval in trainer.epoch_losses])
    assert "little for word2vec" in ran.stderr


@pytest.mark.parametrize("binary", [False, True])
def test_gensim_reads_the_file(out, binary):
    reader = pytest.importorskip("gensim.models").KeyedVectors
    ran = embed("sample:toy", "--out", out, "--dim", 5, *["--binary"] * binary)
    assert "vectors of 5 dimensions" in ran.stdout
    ours = train(load_sample("toy"), TrainingSettings(dim=5)).vectors
    assert reader.load_word2vec_format(out, binary=binary).vectors == pytest.approx(ours.matrix)


@pytest.mark.parametrize("method", ["skipgram", "cbow"])
@pytest.mark.parametrize("objective", ["negatives", "hierarchical", "softmax"])
def test_each_variant_gives_the_librarys_vectors(out, method, objective):
    options = "--method", method, "--objective", objective, "--negatives", 3, "--json"
    ran = embed("sample:toy", "--out", out, *options)
    settings = TrainingSettings(method=method, objective=objective, negatives=3)
    training = train(load_sample("toy"), settings)
    assert (load_vectors(out).matrix == training.vectors.matrix).all()
    assert json.loads(ran.stdout)["loss"] == training.losses
    assert ("--negatives has no effect" in ran.stderr) == (objective != "negatives")


@pytest.mark.parametrize(
    "settings",
    [CountingSettings(), CountingSettings(weighting="tfidf", window=2, dim=1, singular_power=0.5)],
)
def test_svd_gives_the_librarys_vectors(out, settings):
    options = "--out", out, "--method", "svd", *settings.as_options()
    ran = embed("sample:tales", *options, "--epochs", 3, "--json")
    counted = count_vectors(load_sample("tales"), settings)
    assert load_vectors(out).matrix == pytest.approx(counted.vectors.matrix, abs=1e-6)
    assert json.loads(ran.stdout)["loss"] == []
    assert "--epochs has no effect with --method svd" in ran.stderr
    assert "counted in" in embed("sample:toy", *options).stdout


def test_it_reads_folders_and_pipes_and_never_writes_over_what_it_read(tmp_path, out):
    folder = tmp_path / "texts"
    folder.mkdir()
    (folder / "a.txt").write_bytes(b"The cat sat.")
    ran = CliRunner().invoke(main, ["embed", str(folder), "-", "--out", str(out)], "A dog ran.")
    assert {"cat", "dog"} <= set(load_vectors(out).words)
    assert f"Training text: {folder}, -" in ran.stderr
    assert "would be lost" in embed(folder, "--out", folder / "a.txt").stderr


def test_typed_options_override_a_preset_even_with_a_default_value(out):
    embed("sample:tales", "--out", out, "--preset", "classic", "--negatives", 5, "--no-one-matrix")
    settings = replace(PRESETS["classic"].settings, negatives=5, one_matrix=False)
    assert (load_vectors(out).matrix == train(load_sample("tales"), settings).vectors.matrix).all()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--dim 0", "Dimensions must be a whole number from 2 to 1,000"),
        ("--rate nan", "Learning rate must be a number"),
        ("--threads 0", "Threads must be a whole number from 1 to 64"),
        ("--min-count 99999", "No word reaches the minimum count of 99,999"),
        ("--subsample 1e-15", "next to no pairs"),
        ("--method glove", "Method must be one of skipgram, cbow, svd"),
        ("--weighting tfidf", "--weighting is for vectors made by counting. Add --method svd"),
        ("--method svd --weighting idf", "Weighting must be one of"),
        ("--preset classic --objective hierarchical", "needs two matrices"),
        ("--preset diverge", "rate of 0.3 is too high"),
    ],
)
def test_a_refusal_is_one_line_and_spares_the_old_file(out, options, message):
    out.write_bytes(b"old")
    ran = embed("sample:tales", "--out", out, *options.split())
    assert (ran.exit_code, ran.stdout, out.read_bytes()) == (1, "", b"old")
    [line] = ran.stderr.removeprefix("Training text: sample:tales\n").splitlines()
    assert message in line


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("text.txt", "would be lost"),
        (".", "is a folder"),
        ("nowhere/out.txt", "no folder"),
        ("x" * 300, "Can't"),
    ],
)
def test_a_bad_destination_is_refused(tmp_path, name, message):
    text = tmp_path / "text.txt"
    text.write_bytes(b"The cat sat.")
    ran = embed(text, "--out", tmp_path / name)
    assert (ran.exit_code, text.read_bytes()) == (1, b"The cat sat.")
    assert message in ran.stderr
