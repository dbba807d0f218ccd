"""The methods that need a taxonomy and no labelled data."""

from skillsift.pipeline.registry.entry import MethodEntry

UNSUPERVISED_METHODS: dict[str, MethodEntry] = {}
