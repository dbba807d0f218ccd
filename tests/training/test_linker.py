import json

import pytest

from skillsift import Extractor
from skillsift.core.concepts import Concept
from skillsift.core.records import Link, Mention, Result
from skillsift.taxonomy.phrases import held_out_ids
from skillsift.training.wordings import mine_phrases, unknown_names


@pytest.fixture
def files(tmp_path):
    (tmp_path / "skills.csv").write_text("id,label\n1,aaa\n2,bbb\n3,ccc\n")
    # Each phrase is spelt like another concept's label, so only training can link it.
    (tmp_path / "phrases.csv").write_text("id,label\n1,bbbx\n2,cccx\n3,aaax\n")
    return tmp_path / "skills.csv", tmp_path / "phrases.csv"


def test_a_trained_linker_knows_its_phrases(cli, files, tiny_encoder, tmp_path):
    from skillsift.runtime.conversion.export import export_encoder

    skills, phrases = files
    export_encoder(str(tiny_encoder), tmp_path / "before", None)
    result = cli(
        *("train", "linker", skills, *["--phrases", phrases] * 12, "--base", tiny_encoder),
        *("--epochs", 2, "--batch-size", 1, "--learning-rate", 0.003, "--int8"),
        *("-o", tmp_path / "after"),
    )
    assert result.exit_code == 0, result.output
    build = ("taxonomy", "build", skills, "--phrases", phrases, "--linker", tmp_path / "after")
    assert cli(*build, "-o", tmp_path / "index").exit_code == 0

    def best(linker, taxonomy):
        extractor = Extractor(linker=tmp_path / linker, taxonomy=taxonomy)
        return [links[0].uri for links in extractor.link(["bbbx", "cccx", "aaax"])]

    assert best("before", skills) == ["2", "3", "1"]
    assert best("after", tmp_path / "index") == ["1", "2", "3"]


def test_phrases_for_other_ids_are_refused(cli, files, tmp_path):
    pytest.importorskip("torch", reason="needs the train extra")
    files[1].write_text("id,label\n9,zzz\n")
    result = cli("train", "linker", files[0], "--phrases", files[1], "-o", tmp_path / "out")
    assert (result.exit_code, "No id in --phrases" in result.stderr) == (2, True)


def test_held_out_concepts_do_not_depend_on_order():
    concepts = [Concept(str(number), "label") for number in range(50)]
    assert held_out_ids(concepts, 5) == held_out_ids(concepts[::-1], 5) < held_out_ids(concepts, 9)


def test_only_names_that_the_taxonomy_lacks_stay_unlinked():
    concepts = [Concept("1", "Java (computer programming)"), Concept("2", "use spreadsheets")]
    names = ["Oracle Java", "Microsoft Excel", "Accounting software", "Intuit QuickBooks"]
    assert unknown_names(names, concepts, {"2": ["Excel"]}) == ["Intuit QuickBooks", "QuickBooks"]


def test_only_sure_links_are_mined():
    mentions = tuple(
        Mention(text, 0, 1, "skill", 1.0, "", (Link("u", "label", score),))
        for text, score in (("Sure", 0.9), ("unsure", 0.72), ("label", 1.0))
    )
    assert mine_phrases([Result("1", "", mentions)]) == {"u": ["sure"]}


def test_a_shrunk_encoder_reads_its_corpus_as_before(cli, tmp_path):
    transformers = pytest.importorskip("transformers", reason="needs the train extra")
    from skillsift.runtime.conversion.pretrained import load_pretrained

    pieces = ["<s>", "<pad>", "</s>", "<unk>", "▁", *"abc", "▁ж", "▁abc", "▁cab", "<mask>"]
    vocabulary = [(piece, -1.0) for piece in pieces]
    transformers.XLMRobertaTokenizer(vocab=vocabulary).save_pretrained(tmp_path / "base")
    config = transformers.BertConfig(
        vocab_size=len(pieces), hidden_size=8, num_hidden_layers=3, num_attention_heads=2
    )
    transformers.BertModel(config).save_pretrained(tmp_path / "base")
    (tmp_path / "texts.jsonl").write_text(json.dumps({"text": "cab cab"}))
    arguments = ("--base", tmp_path / "base", "--keep-layers", 2, "-o", tmp_path / "small")
    assert cli("train", "shrink", tmp_path / "texts.jsonl", *arguments).exit_code == 0

    def read(name):
        loaded = load_pretrained(str(tmp_path / name))
        table = loaded.model.get_input_embeddings().weight
        return loaded.model.config, table[loaded.tokenizer.encode("cab").ids].tolist()

    (small, rows), (_, rows_before) = read("small"), read("base")
    assert (small.num_hidden_layers, small.vocab_size, rows) == (2, 9, rows_before)


def test_a_pruned_wordpiece_vocabulary_spells_out_what_it_dropped(cli, tmp_path):
    transformers = pytest.importorskip("transformers", reason="needs the train extra")
    from skillsift.runtime.conversion.pretrained import load_pretrained

    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "a", "b", "##a", "##b", "ab", "ba"]
    vocabulary = {piece: number for number, piece in enumerate(pieces)}
    transformers.BertTokenizer(vocab=vocabulary).save_pretrained(tmp_path / "base")
    config = transformers.BertConfig(vocab_size=11, hidden_size=8, num_attention_heads=2)
    transformers.BertModel(config).save_pretrained(tmp_path / "base")
    (tmp_path / "texts.jsonl").write_text(json.dumps({"text": "ba"}))
    arguments = ("--base", tmp_path / "base", "-o", tmp_path / "small")
    assert cli("train", "shrink", tmp_path / "texts.jsonl", *arguments).exit_code == 0

    small, base = (load_pretrained(str(tmp_path / name)) for name in ("small", "base"))
    read = small.tokenizer.encode("ab ba", add_special_tokens=False)
    assert read.tokens == ["a", "##b", "ba"]
    rows = small.model.get_input_embeddings().weight[read.ids]
    assert rows.equal(base.model.get_input_embeddings().weight[[5, 8, 10]])
