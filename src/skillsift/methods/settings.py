"""Defaults of the methods that need no labelled data. Light, so that `--help` can show them."""

PAPER_ENCODER = "FacebookAI/roberta-base"
PAPER_THRESHOLD = 0.8
MAX_CONTEXTS = 50
POS_SEQUENCES = 5
NGRAM_MODES = ("sentence", "isolated")

# sentence-transformers/all-MiniLM-L6-v2, published with an ONNX copy that needs no torch.
WEAK_ENCODER = "Xenova/all-MiniLM-L6-v2"
WEAK_THRESHOLD = 0.5
