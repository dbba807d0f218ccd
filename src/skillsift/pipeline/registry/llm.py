"""The method that asks an LLM server."""

from skillsift.pipeline.registry.entry import MethodEntry

LLM_METHODS: dict[str, MethodEntry] = {}
